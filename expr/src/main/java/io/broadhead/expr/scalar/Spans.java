package io.broadhead.expr.scalar;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.broadhead.expr.ByteString;
import io.broadhead.expr.DataType;
import io.broadhead.expr.body.BigDecimals;
import java.math.BigDecimal;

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
            case BigDecimal number -> BigDecimals.stored(number.unscaledValue().toByteArray());
            default -> ((String) value).getBytes(UTF_8);
        };
    }

    public static Object box(DataType type, byte[] bytes, int offset, int length) {
        return switch (type.decoded()) {
            case DataType.Binary _ -> ByteString.of(bytes, offset, length);
            case DataType.Decimal256(var _, int scale) -> BigDecimals.value(bytes, offset, length, scale);
            default -> new String(bytes, offset, length, UTF_8);
        };
    }
}
