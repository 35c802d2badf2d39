package io.broadhead.io.rows;

import io.broadhead.engine.column.Vec;
import io.broadhead.expr.DataType;
import io.broadhead.expr.scalar.Words;
import io.broadhead.io.bytes.Unreadable;
import io.broadhead.io.bytes.Utf8Check;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.stream.IntStream;

/// Checks that values from a file keep the promises of their type, on which kernels rely.
public final class Validation {
    private Validation() {}

    /// Checks the first `count` rows of a vector that is not dictionary-encoded.
    public static void check(Vec vec, int count) {
        boolean fits = switch (vec.type()) {
            case DataType.Text _ -> isText(vec, count);
            case DataType.Int type
            when type.bits() < 32 -> within(vec.ints(), count, (int) type.min(), (int) type.max());
            case DataType.Decimal type when type.wide() -> hasAtMostDigits(vec, count, type.precision());
            case DataType.Decimal type -> within(vec.longs(), count, Math.powExact(10L, type.precision()) - 1);
            case DataType.Decimal256(int precision, var _) ->
                IntStream.range(0, count)
                        .allMatch(row -> !(vec.get(row) instanceof BigDecimal value) || value.precision() <= precision);
            case DataType.TimeOfDay type ->
                Arrays.stream(vec.longs(), 0, count).allMatch(time -> time >= 0 && time < type.perDay());
            default -> true;
        };
        if (!fits) {
            throw misfit(vec.type());
        }
    }

    public static Unreadable misfit(DataType type) {
        return Unreadable.damaged(
                type instanceof DataType.Text ? "a string is not UTF-8" : "a value does not fit the type " + type);
    }

    /// Checks codes against a dictionary of `size` entries.
    public static void checkCodes(int[] codes, int count, int size) {
        if (!within(codes, count, 0, size - 1)) {
            throw strayCode();
        }
    }

    public static Unreadable strayCode() {
        return Unreadable.damaged("a code lies outside its dictionary");
    }

    private static boolean isText(Vec vec, int count) {
        long[] spans = vec.longs();
        for (int i = 0; i < count; i++) {
            if (!Utf8Check.isValid(vec.bytes(), Vec.offset(spans[i]), Vec.length(spans[i]))) {
                return false;
            }
        }
        return true;
    }

    // One of the two differences is negative for any value outside, and collecting signs vectorizes.
    private static boolean within(int[] values, int count, int min, int max) {
        int signs = 0;
        for (int i = 0; i < count; i++) {
            signs |= (values[i] - min) | (max - values[i]);
        }
        return signs >= 0;
    }

    private static boolean within(long[] values, int count, long magnitude) {
        long signs = 0;
        for (int i = 0; i < count; i++) {
            signs |= (values[i] + magnitude) | (magnitude - values[i]);
        }
        return signs >= 0;
    }

    private static boolean hasAtMostDigits(Vec vec, int count, int digits) {
        BigInteger limit = BigInteger.TEN.pow(digits);
        long limitHigh = limit.shiftRight(64).longValue();
        for (int i = 0; i < count; i++) {
            long low = vec.longs()[i];
            long high = vec.highs()[i];
            boolean surely = high == low >> 63 || (high < limitHigh && high > -limitHigh);
            if (!surely && Words.join(low, high).abs().compareTo(limit) >= 0) {
                return false;
            }
        }
        return true;
    }
}
