package io.broadhead.gpu;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.broadhead.engine.device.Backend;
import io.broadhead.engine.device.Target;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.schedule.Context;
import io.broadhead.gpu.codegen.Shader;
import io.broadhead.gpu.runtime.Buffer;
import io.broadhead.gpu.runtime.Gpu;
import io.broadhead.gpu.runtime.Work;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ServiceLoader;
import java.util.function.Consumer;
import java.util.function.Function;

/// The device under test: the emulator, or with `-Dbroadhead.gpu=real` the machine's own GPU, which must then
/// exist. With `-Dbroadhead.emulator.device=cuda` the emulator stands in for CUDA.
public final class TestDevice {
    public static final boolean REAL = "real".equals(System.getProperty("broadhead.gpu"));

    private static Gpu gpu;

    private TestDevice() {}

    /// The backend as the engine finds it.
    public static Backend backend() {
        assumeTrue(
                REAL || Files.exists(Path.of(System.getProperty("broadhead.emulator"), "libbroadhead.so")),
                "the emulator is built only on Linux, with CMake and a C++ compiler");
        boolean cuda = REAL
                ? !System.getProperty("os.name").startsWith("Mac")
                : Gpu.pose().contains("cuda");
        return find(cuda ? Target.CUDA : Target.METAL);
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
            gpu = Gpu.open(backend().target(), Gpu.pose());
        }
        return gpu;
    }

    /// Does some work on the device, on this thread.
    public static <T> T with(Function<Work, T> task) {
        return with(gpu(), task);
    }

    public static <T> T with(Gpu device, Function<Work, T> task) {
        try (MemoryBudget memory = MemoryBudget.byDefault();
                Work work = device.begin(Context.alone(memory))) {
            return task.apply(work);
        }
    }

    public static void use(Gpu device, Consumer<Work> task) {
        var _ = with(device, work -> {
            task.accept(work);
            return null;
        });
    }

    /// Runs a [#kernel], and returns a word for each thread.
    public static long[] run(Shader source, String name, int threads, long... in) {
        return with(work -> {
            Buffer out = work.allocateLongs(threads);
            work.dispatch(source.kernel(name), threads, work.words(in), out);
            return work.readLongs(out, threads);
        });
    }

    /// A kernel whose body reads the words at `in` and writes those at `out`.
    public static String kernel(String name, String body) {
        return """
                KERNEL(%s, GLOBAL const ulong* from; GLOBAL ulong* to;) {
                    GLOBAL const ulong* from = in.from;
                    GLOBAL ulong* out = in.to;
                    {
                        GLOBAL const ulong* in = from;
                        %s
                    }
                }
                """.formatted(name, body);
    }
}
