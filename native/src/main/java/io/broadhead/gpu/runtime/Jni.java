package io.broadhead.gpu.runtime;

/// The entry points of `jni.cpp`, whose contracts are in `device.h`. Text is UTF-8, each failure is a
/// `DeviceException`, and a handle of zero is a null.
final class Jni {
    private Jni() {}

    static native long open(byte[] api, byte[] pose);

    static native DeviceFacts describe(long device);

    static native long allocate(long device, long bytes);

    static native long wrap(long device, long address, long bytes);

    static native long lend(long buffer, long bytes);

    static native long compile(long device, byte[] source, byte[] image);

    static native long load(long device, byte[] source, byte[] image);

    static native long kernel(long program, byte[] name);

    static native long queue(long device);

    static native void write(long queue, long buffer, long offset, long address, long bytes);

    static native void read(long queue, long buffer, long offset, long address, long bytes);

    static native void submit(long queue, long[] dispatches, long[] used);

    static native void finish(long queue);

    static native void release(long handle);
}
