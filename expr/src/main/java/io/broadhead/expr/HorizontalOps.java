package io.broadhead.expr;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// Combines each row's value with those of other columns. Unlike the factories of [Exprs] that have these names, they
/// take a `String` as a literal.
///
/// @param <T> `Expr` or `Series`
public interface HorizontalOps<T> extends Pipeable<T> {
    /// The sum of this value and `others`, without those that are null. A Boolean counts 0 or 1.
    default T sumHorizontal(@Nullable Object... others) {
        return call("sum_horizontal", others);
    }

    /// The sum, which is null where an operand is unless nulls are ignored.
    default T sumHorizontal(List<?> others, boolean ignoreNulls) {
        return call(new Compound.Call("sum_horizontal").with("ignore_nulls", ignoreNulls), others.toArray());
    }

    /// The mean of this value and `others`, without those that are null.
    default T meanHorizontal(@Nullable Object... others) {
        return call("mean_horizontal", others);
    }

    /// The mean, which is null where an operand is unless nulls are ignored.
    default T meanHorizontal(List<?> others, boolean ignoreNulls) {
        return call(new Compound.Call("mean_horizontal").with("ignore_nulls", ignoreNulls), others.toArray());
    }

    /// This Boolean and `others` joined by `or`.
    default T anyHorizontal(@Nullable Object... others) {
        return call("any_horizontal", others);
    }

    /// This Boolean and `others` joined by `and`.
    default T allHorizontal(@Nullable Object... others) {
        return call("all_horizontal", others);
    }

    /// This value and `others` as strings, one after another, or null where one is: `city.concatStr(": ", size)`.
    default T concatStr(@Nullable Object... others) {
        return call("concat_str", others);
    }

    /// The same with a separator. With `ignoreNulls`, a null is left out with its separator.
    default T concatStr(List<?> others, String separator, boolean ignoreNulls) {
        return call(
                new Compound.Call("concat_str").with("separator", separator).with("ignore_nulls", ignoreNulls),
                others.toArray());
    }
}
