package io.broadhead.gpu.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.broadhead.engine.device.Target;
import io.broadhead.engine.schedule.Context;
import io.broadhead.gpu.codegen.Dialect;
import io.broadhead.gpu.codegen.Shader;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import org.jspecify.annotations.Nullable;

/// An open device. It stays open for the life of the process, and any thread may use it.
public final class Gpu {
    /// On CUDA each holds pinned memory.
    private static final int MOST_IDLE_QUEUES = 8;

    private final long handle;
    private final DeviceFacts facts;
    private final DeviceMemory memory;
    private final Residents residents;
    private final Programs programs;
    private final Traffic traffic = new Traffic();
    private final BlockingQueue<DeviceQueue> idleQueues = new ArrayBlockingQueue<>(MOST_IDLE_QUEUES);

    Gpu(Target api, String pose, @Nullable KernelStore store) {
        NativeLibrary.load();
        handle = Jni.open(api.name().getBytes(UTF_8), pose.getBytes(UTF_8));
        facts = Jni.describe(handle);
        residents = new Residents(api, facts);
        memory = new DeviceMemory(handle, facts, residents);
        programs = new Programs(handle, facts.name() + "\n" + facts.compiler(), Dialect.valueOf(api.name()), store);
    }

    /// Opens the machine's GPU through `METAL` or `CUDA`.
    ///
    /// @param pose what the emulator is to be, as `Pose` in `emulator.cpp` reads it. A real device ignores it
    /// @throws DeviceException if the library, the driver or the GPU is missing
    public static Gpu open(Target api, String pose) {
        return new Gpu(api, pose, KernelStore.of(System.getProperties(), System.getenv(), !NativeLibrary.isEmulator()));
    }

    /// The pose that a test has asked for.
    public static String pose() {
        return NativeLibrary.isEmulator() ? System.getProperty("broadhead.emulator.device", "") : "";
    }

    public String name() {
        return facts.name();
    }

    public DeviceFacts facts() {
        return facts;
    }

    /// The device's memory that open works hold, and that of its [Residents].
    public long usedBytes() {
        return memory.usedBytes();
    }

    public Residents residents() {
        return residents;
    }

    /// All that its works have copied.
    public Traffic traffic() {
        return traffic;
    }

    public Work begin(Context context) {
        return begin(context, new Traffic());
    }

    /// A work whose copies are added to `counted`, besides the device's total.
    public Work begin(Context context, Traffic counted) {
        DeviceQueue idle = idleQueues.poll();
        return new Work(this, context, counted, idle == null ? new DeviceQueue(handle) : idle);
    }

    Program compile(Shader shader) {
        return programs.of(shader);
    }

    DeviceMemory memory() {
        return memory;
    }

    /// Takes back a queue that has finished.
    void retire(DeviceQueue queue) {
        if (!idleQueues.offer(queue)) {
            queue.release();
        }
    }
}
