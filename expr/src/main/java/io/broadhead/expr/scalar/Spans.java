package io.broadhead.expr.scalar;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.broadhead.expr.ByteString;
import io.broadhead.expr.DataType;
import io.broadhead.expr.body.Int256;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;

/// Converts between boxed values and the bytes that hold strings, binaries and decimals of more than 38 digits.
public final class Spans {
    private Spans() {}

    /// Whether a type's values are runs of bytes, which are equal and ordered as the values are.
    public static boolean hold(DataType type) {
        return switch (type.decoded()) {
            case DataType.Text _, DataType.Binary _, DataType.Decimal256 _ -> true;
            default -> false;
        };
    }

    /// The bytes of a value that is boxed as [Scalar] describes.
    public static byte[] bytes(Object value) {
        return switch (value) {
            case ByteString binary -> binary.toByteArray();
            case BigDecimal number -> stored(number.unscaledValue());
            default -> ((String) value).getBytes(UTF_8);
        };
    }

    public static Object box(DataType type, byte[] bytes, int offset, int length) {
        return switch (type.decoded()) {
            case DataType.Binary _ -> ByteString.of(bytes, offset, length);
            case DataType.Decimal256(var _, int scale) -> new BigDecimal(unscaled(bytes, offset, length), scale);
            default -> new String(bytes, offset, length, UTF_8);
        };
    }

    /// The bytes of an [Int256].
    private static byte[] stored(BigInteger unscaled) {
        byte[] bytes = unscaled.toByteArray();
        byte[] stored = new byte[Int256.BYTES];
        Arrays.fill(stored, (byte) (bytes[0] >> 7));
        System.arraycopy(bytes, 0, stored, stored.length - bytes.length, bytes.length);
        stored[0] ^= Byte.MIN_VALUE;
        return stored;
    }

    /// A null has no bytes, and gives zero.
    private static BigInteger unscaled(byte[] bytes, int offset, int length) {
        if (length == 0) {
            return BigInteger.ZERO;
        }
        byte[] unscaled = Arrays.copyOfRange(bytes, offset, offset + length);
        unscaled[0] ^= Byte.MIN_VALUE;
        return new BigInteger(unscaled);
    }
}
