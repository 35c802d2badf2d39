package io.broadhead.gpu.runtime;

/// The entry points of `jni.cpp`. Text is UTF-8, and each failure is a `DeviceException`.
final class Jni {
    private Jni() {}

    static native long open(byte[] api, byte[] folder);

    static native String describe(long device);

    static native long allocate(long device, long bytes);

    static native long wrap(long device, long address, long bytes);

    static native long address(long buffer);

    static native void read(long buffer, long offset, long address, long bytes);

    static native void write(long buffer, long offset, long address, long bytes);

    static native long compile(long device, byte[] source);

    static native long kernel(long program, byte[] name);

    static native void run(long device, long[] dispatches, long[] used);

    static native void release(long handle);
}
