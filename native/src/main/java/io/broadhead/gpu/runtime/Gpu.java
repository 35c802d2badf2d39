package io.broadhead.gpu.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.broadhead.engine.device.Target;
import io.broadhead.engine.memory.MemoryBudget;
import java.util.LinkedHashMap;
import java.util.SequencedMap;

/// An open device. It stays open for the life of the process, and any thread may use it.
public final class Gpu {
    private static final int MAX_PROGRAMS = 256;

    private final long handle;

    /// By source, least recently used first.
    private final SequencedMap<String, Program> programs = new LinkedHashMap<>(16, 0.75f, true);

    private Gpu(long handle) {
        this.handle = handle;
    }

    /// Opens the machine's GPU through `METAL` or `CUDA`.
    ///
    /// @throws DeviceException if the library, the driver or the GPU is missing
    public static Gpu open(Target api) {
        String folder = NativeLibrary.load().toString();
        return new Gpu(Jni.open(api.name().getBytes(UTF_8), folder.getBytes(UTF_8)));
    }

    public String name() {
        return Jni.describe(handle);
    }

    /// Compiles source, unless it was compiled lately.
    public Program compile(String source) {
        synchronized (programs) {
            Program known = programs.get(source);
            if (known != null) {
                return known;
            }
        }
        Program compiled = new Program(Jni.compile(handle, source.getBytes(UTF_8)));
        synchronized (programs) {
            programs.put(source, compiled);
            if (programs.size() > MAX_PROGRAMS) {
                programs.pollFirstEntry();
            }
        }
        return compiled;
    }

    public Work begin(MemoryBudget memory) {
        return new Work(handle, memory);
    }
}
