package io.broadhead.gpu.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.broadhead.engine.device.Target;
import io.broadhead.engine.schedule.Context;
import io.broadhead.gpu.codegen.Dialect;
import io.broadhead.gpu.codegen.Shader;
import java.util.LinkedHashMap;
import java.util.SequencedMap;

/// An open device. It stays open for the life of the process, and any thread may use it.
public final class Gpu {
    private static final int MAX_PROGRAMS = 256;

    private final long handle;
    private final Dialect dialect;

    /// By source, least recently used first.
    private final SequencedMap<Shader, Program> programs = new LinkedHashMap<>(16, 0.75f, true);

    private Gpu(long handle, Dialect dialect) {
        this.dialect = dialect;
        this.handle = handle;
    }

    /// Opens the machine's GPU through `METAL` or `CUDA`.
    ///
    /// @throws DeviceException if the library, the driver or the GPU is missing
    public static Gpu open(Target api) {
        String folder = NativeLibrary.load().toString();
        return new Gpu(Jni.open(api.name().getBytes(UTF_8), folder.getBytes(UTF_8)), Dialect.valueOf(api.name()));
    }

    public String name() {
        return Jni.describe(handle);
    }

    /// Compiles source, unless it was compiled lately.
    Program compile(Shader source) {
        synchronized (programs) {
            Program known = programs.get(source);
            if (known != null) {
                return known;
            }
        }
        Program compiled =
                new Program(Jni.compile(handle, dialect.program(source).getBytes(UTF_8)));
        synchronized (programs) {
            programs.put(source, compiled);
            if (programs.size() > MAX_PROGRAMS) {
                programs.pollFirstEntry();
            }
        }
        return compiled;
    }

    public Work begin(Context context) {
        return new Work(this, context);
    }

    long handle() {
        return handle;
    }
}
