package io.broadhead.expr.body;

import io.broadhead.expr.time.Zone;
import java.util.function.LongUnaryOperator;

/// Time zones, and steps whose length varies. `zone` is a [Zone], and `move` a `LongUnaryOperator` that
/// throws
/// `ArithmeticException` where its result does not fit.
@CpuOnly("it needs a time zone's rules or a month's length")
public final class Clocks {
    private Clocks() {}

    public static long offset(Object zone, long second) {
        return ((Zone) zone).offsetAt(second);
    }

    /// The moved value, or the least `long` if it does not fit.
    public static long move(Object move, long value) {
        return attempt(move, value, Long.MIN_VALUE);
    }

    public static boolean moveOverflows(Object move, long value, long moved) {
        return moved == Long.MIN_VALUE && attempt(move, value, 0) == 0;
    }

    private static long attempt(Object move, long value, long otherwise) {
        try {
            return ((LongUnaryOperator) move).applyAsLong(value);
        } catch (ArithmeticException _) {
            return otherwise;
        }
    }
}
