package io.broadhead.gpu.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.broadhead.gpu.codegen.Dialect;
import io.broadhead.gpu.codegen.Shader;
import java.util.LinkedHashMap;
import java.util.SequencedMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// A device's compiled programs: the latest in memory, and more on disk.
final class Programs {
    private static final int MOST_IN_MEMORY = 256;

    private final long device;
    private final String identity;
    private final Dialect dialect;
    private final @Nullable KernelStore store;

    /// Least recently used first.
    private final SequencedMap<Shader, Slot> slots = new LinkedHashMap<>(16, 0.75f, true);

    Programs(long device, String identity, Dialect dialect, @Nullable KernelStore store) {
        this.device = device;
        this.identity = identity;
        this.dialect = dialect;
        this.store = store;
    }

    /// Threads that ask for one shader at once wait for one compile. A failure is not remembered.
    Program of(Shader shader) {
        return slot(shader).program(shader);
    }

    private synchronized Slot slot(Shader shader) {
        Slot slot = slots.computeIfAbsent(shader, _ -> new Slot());
        if (slots.size() > MOST_IN_MEMORY) {
            slots.pollFirstEntry();
        }
        return slot;
    }

    private Program make(Shader shader) {
        ShaderDump.record(shader);
        String text = dialect.program(shader);
        byte[] source = text.getBytes(UTF_8);
        Function<String, Program> compile = image -> new Program(Jni.compile(device, source, image.getBytes(UTF_8)));
        Function<String, Program> load = image -> new Program(Jni.load(device, source, image.getBytes(UTF_8)));
        return store == null ? compile.apply("") : store.loadOrCompile(identity + "\n" + text, load, compile);
    }

    private final class Slot {
        private @Nullable Program program;

        synchronized Program program(Shader shader) {
            if (program == null) {
                program = make(shader);
            }
            return program;
        }
    }
}
