package io.broadhead.io.parquet;

import io.broadhead.engine.column.ByteRanges;
import io.broadhead.engine.column.Vec;
import io.broadhead.expr.DataType;
import io.broadhead.io.bytes.ByteSink;
import io.broadhead.io.parquet.encoding.PlainEncoder;
import io.broadhead.io.parquet.encoding.StoredType;
import java.util.Arrays;
import java.util.function.IntBinaryOperator;
import org.apache.parquet.format.Statistics;

/// Finds the least and greatest of some values, as Parquet's statistics define them.
final class Bounds {
    /// Longer bounds would swell the footer, which every reader parses.
    private static final int MOST_BYTES = 256;

    private Bounds() {}

    /// The statistics of the first `count` rows, none of which is null.
    static Statistics of(StoredType stored, Vec values, int count) {
        IntBinaryOperator order = order(values);
        boolean floating = stored.type() instanceof DataType.Floating;
        int min = -1;
        int max = -1;
        for (int row = 0; row < count; row++) {
            if (!floating || !Double.isNaN(real(values, row))) {
                min = min < 0 || order.applyAsInt(row, min) < 0 ? row : min;
                max = max < 0 || order.applyAsInt(row, max) > 0 ? row : max;
            }
        }
        if (min < 0) {
            return new Statistics();
        }
        byte[] least = encode(stored, values, min);
        byte[] greatest = encode(stored, values, max);
        // A bound of zero must cover both zeros, and the sign is the top bit of the last byte.
        if (floating && real(values, min) == 0) {
            least[least.length - 1] = Byte.MIN_VALUE;
        }
        if (floating && real(values, max) == 0) {
            greatest[greatest.length - 1] = 0;
        }
        return Math.max(least.length, greatest.length) > MOST_BYTES
                ? new Statistics()
                : new Statistics().setMin_value(least).setMax_value(greatest);
    }

    private static IntBinaryOperator order(Vec values) {
        long[] lows = values.longs();
        long[] highs = values.highs();
        return switch (values.type()) {
            case DataType.Floating _ -> (a, b) -> Double.compare(real(values, a), real(values, b));
            case DataType.Text _ -> (a, b) -> ByteRanges.compare(values.bytes(), lows[a], values.bytes(), lows[b]);
            case DataType.Int type
            when !type.signed() -> (a, b) -> Long.compareUnsigned(values.word(a), values.word(b));
            case DataType.Decimal type
            when type.wide() ->
                (a, b) -> highs[a] == highs[b]
                        ? Long.compareUnsigned(lows[a], lows[b])
                        : Long.compare(highs[a], highs[b]);
            default -> (a, b) -> Long.compare(values.word(a), values.word(b));
        };
    }

    private static double real(Vec values, int row) {
        return values.layout().inInts()
                ? Float.intBitsToFloat(values.ints()[row])
                : Double.longBitsToDouble(values.longs()[row]);
    }

    private static byte[] encode(StoredType stored, Vec values, int row) {
        ByteSink plain = new ByteSink();
        PlainEncoder.write(stored, values, row, row + 1, plain);
        int lengthPrefix = stored.type() instanceof DataType.Text ? Integer.BYTES : 0;
        return Arrays.copyOfRange(plain.array(), lengthPrefix, plain.size());
    }
}
