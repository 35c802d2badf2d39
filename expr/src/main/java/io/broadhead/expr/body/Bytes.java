package io.broadhead.expr.body;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/// What Java has no syntax for. The shaders define the same function, so other bodies may call it.
@CpuOnly("it is written by hand for each target")
final class Bytes {
    private static final VarHandle WORD = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private Bytes() {}

    /// Eight bytes as a little-endian word. All of them must lie inside the string.
    static long word(byte[] bytes, int index) {
        return (long) WORD.get(bytes, index);
    }
}
