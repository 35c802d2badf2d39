package io.broadhead.gpu.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.ref.Cleaner;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/// Compiled source and its pipelines. They are released when the program becomes unreachable.
final class Program {
    private static final Cleaner CLEANER = Cleaner.create();

    private final long handle;
    private final Map<String, Long> kernels = new ConcurrentHashMap<>();

    Program(long handle) {
        this.handle = handle;
        Map<String, Long> made = kernels;
        CLEANER.register(this, () -> {
            made.values().forEach(Jni::release);
            Jni.release(handle);
        });
    }

    /// The handle is good while the caller keeps this program reachable.
    long kernel(String name) {
        return kernels.computeIfAbsent(name, _ -> Jni.kernel(handle, name.getBytes(UTF_8)));
    }
}
