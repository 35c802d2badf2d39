package io.broadhead.expr;

import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// The losses that a cast accepts instead of refusing the value. By default there are none.
///
/// ```java
/// col("a").cast(DataType.INT8, CastOptions.defaults().withAllowIntOverflow(true));   // 300 becomes 44
/// ```
public record CastOptions(Set<Loss> allowed) {
    /// Arrow's six, in its order.
    public enum Loss {
        INT_OVERFLOW,
        TIME_TRUNCATE,
        TIME_OVERFLOW,
        DECIMAL_TRUNCATE,
        FLOAT_TRUNCATE,
        INVALID_UTF8;

        /// The option's name in the grammar.
        public String option() {
            return "allow_" + name().toLowerCase(Locale.ROOT);
        }
    }

    private static final FunctionOptions DECLARED = FunctionOptions.of(Stream.of(Loss.values())
            .map(loss -> Option.flag(loss.option(), false))
            .toArray(Option[]::new));

    public CastOptions {
        allowed = Set.copyOf(allowed);
    }

    public static CastOptions defaults() {
        return new CastOptions(Set.of());
    }

    /// Allows every loss, as pyarrow's `safe=False` does.
    public static CastOptions unsafe() {
        return new CastOptions(Set.of(Loss.values()));
    }

    /// Reads what [#pairs] gives.
    public static CastOptions of(FunctionOptions pairs) {
        return new CastOptions(Stream.of(Loss.values())
                .filter(loss -> pairs.flag(loss.option()))
                .collect(Collectors.toSet()));
    }

    /// An integer or decimal beyond an integer type's range wraps, and a float becomes the nearest end of it.
    public CastOptions withAllowIntOverflow(boolean allow) {
        return with(Loss.INT_OVERFLOW, allow);
    }

    /// A time loses what is finer than its new unit.
    public CastOptions withAllowTimeTruncate(boolean allow) {
        return with(Loss.TIME_TRUNCATE, allow);
    }

    /// A time beyond the range of its new unit wraps.
    public CastOptions withAllowTimeOverflow(boolean allow) {
        return with(Loss.TIME_OVERFLOW, allow);
    }

    /// A decimal, or its text, loses the digits past its new scale.
    public CastOptions withAllowDecimalTruncate(boolean allow) {
        return with(Loss.DECIMAL_TRUNCATE, allow);
    }

    /// A float loses its fraction on the way to an integer, an integer rounds on the way to a float, and a float that
    /// is too large for a narrower one becomes infinite.
    public CastOptions withAllowFloatTruncate(boolean allow) {
        return with(Loss.FLOAT_TRUNCATE, allow);
    }

    /// Bytes that are not UTF-8 become U+FFFD in a string.
    public CastOptions withAllowInvalidUtf8(boolean allow) {
        return with(Loss.INVALID_UTF8, allow);
    }

    private CastOptions with(Loss loss, boolean allow) {
        return of(pairs().with(loss.option(), allow));
    }

    /// All six, as the grammar has them.
    public FunctionOptions pairs() {
        FunctionOptions pairs = DECLARED;
        for (Loss loss : allowed) {
            pairs = pairs.with(loss.option(), true);
        }
        return pairs;
    }
}
