package io.broadhead.expr.body;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/// Tests on bytes that need not be text.
@CpuOnly("it validates UTF-8 with the JDK's library")
public final class Binaries {
    private Binaries() {}

    /// Decoding replaces what is malformed, so only valid UTF-8 comes back unchanged.
    public static boolean isText(byte[] bytes, int offset, int length) {
        byte[] again = new String(bytes, offset, length, UTF_8).getBytes(UTF_8);
        return Arrays.equals(again, 0, again.length, bytes, offset, offset + length);
    }

    public static boolean hasLength(int length, int wanted) {
        return length == wanted;
    }
}
