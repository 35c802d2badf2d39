package io.broadhead.gpu;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.broadhead.engine.device.Backend;
import io.broadhead.engine.device.Target;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.gpu.codegen.Dialect;
import io.broadhead.gpu.runtime.Buffer;
import io.broadhead.gpu.runtime.Gpu;
import io.broadhead.gpu.runtime.Work;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ServiceLoader;

/// The device under test: the emulator, or with `-Dbroadhead.gpu=real` the machine's own GPU, which must then
/// exist.
public final class TestDevice {
    public static final boolean REAL = "real".equals(System.getProperty("broadhead.gpu"));
    private static final boolean CUDA = REAL && !System.getProperty("os.name").startsWith("Mac");
    public static final Dialect DIALECT = CUDA ? Dialect.CUDA : Dialect.METAL;

    private static Gpu gpu;

    private TestDevice() {}

    /// The backend as the engine finds it.
    public static Backend backend() {
        assumeTrue(
                REAL || Files.exists(Path.of(System.getProperty("broadhead.emulator"), "libbroadhead.so")),
                "the emulator is built only on Linux, with CMake and a C++ compiler");
        return find(CUDA ? Target.CUDA : Target.METAL);
    }

    static Backend find(Target target) {
        return ServiceLoader.load(Backend.class).stream()
                .map(ServiceLoader.Provider::get)
                .filter(backend -> backend.target() == target)
                .findFirst()
                .orElseThrow();
    }

    public static synchronized Gpu gpu() {
        if (gpu == null) {
            gpu = Gpu.open(backend().target());
        }
        return gpu;
    }

    /// Runs the kernel `name(BUFFER(0, const ulong, in), BUFFER(1, ulong, out))`, and returns a word for each
    /// thread.
    public static long[] run(String source, String name, int threads, long... in) {
        try (MemoryBudget memory = MemoryBudget.byDefault();
                Work work = gpu().begin(memory)) {
            Buffer out = work.allocate((long) Long.BYTES * threads);
            work.dispatch(gpu().compile(source), name, threads, work.upload(in), out);
            work.run();
            return out.readLongs(threads);
        }
    }

    public static String kernel(String name, String body) {
        return "KERNEL " + name + "(BUFFER(0, const ulong, in), BUFFER(1, ulong, out) POSITION) {\n" + body + "\n}\n";
    }
}
