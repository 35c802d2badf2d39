package io.broadhead.expr.body;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;

/// Decimals of more than 38 digits. Each is its unscaled value in 32 big-endian bytes with the sign bit flipped, so
/// that it compares, hashes and sorts as bytes do.
@CpuOnly("it computes with BigDecimal")
public final class BigDecimals {
    public static final int BYTES = 32;

    private BigDecimals() {}

    /// The stored form of big-endian two's complement of up to 32 bytes. No bytes give zero.
    public static byte[] stored(byte[] unscaled) {
        byte[] stored = new byte[BYTES];
        Arrays.fill(stored, unscaled.length > 0 && unscaled[0] < 0 ? (byte) -1 : 0);
        System.arraycopy(unscaled, 0, stored, BYTES - unscaled.length, unscaled.length);
        stored[0] ^= Byte.MIN_VALUE;
        return stored;
    }

    /// A null has no bytes, and gives zero.
    public static BigDecimal value(byte[] bytes, int offset, int length, int scale) {
        if (length == 0) {
            return BigDecimal.valueOf(0, scale);
        }
        byte[] unscaled = Arrays.copyOfRange(bytes, offset, offset + length);
        unscaled[0] ^= Byte.MIN_VALUE;
        return new BigDecimal(new BigInteger(unscaled), scale);
    }

    /// Plain digits.
    public static byte[] text(byte[] bytes, int offset, int length, int scale) {
        return value(bytes, offset, length, scale).toPlainString().getBytes(UTF_8);
    }
}
