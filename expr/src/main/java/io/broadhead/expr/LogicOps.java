package io.broadhead.expr;

import org.jspecify.annotations.Nullable;

/// Three-valued logic, in which null means unknown.
///
/// @param <T> `Expr` or `Series`
public interface LogicOps<T> extends Pipeable<T> {
    /// False if either side is, even beside a null. Where this side is false, `other` never raises.
    default T and(@Nullable Object other) {
        return call("and_kleene", other);
    }

    /// True if either side is, even beside a null. Where this side is true, `other` never raises.
    default T or(@Nullable Object other) {
        return call("or_kleene", other);
    }

    /// This and not `other`. It is false if this is false or `other` is true, even beside a null.
    default T andNot(@Nullable Object other) {
        return call("and_not_kleene", other);
    }

    /// Whether one side is true and the other false, or null where either is null.
    default T xor(@Nullable Object other) {
        return call("xor", other);
    }

    /// The opposite, or null for null.
    default T not() {
        return call("not");
    }

    /// As [#and], but null where either side is. It is Arrow's `and`.
    default T andPropagating(@Nullable Object other) {
        return call("and", other);
    }

    /// As [#or], but null where either side is. It is Arrow's `or`.
    default T orPropagating(@Nullable Object other) {
        return call("or", other);
    }

    /// As [#andNot], but null where either side is. It is Arrow's `and_not`.
    default T andNotPropagating(@Nullable Object other) {
        return call("and_not", other);
    }

    /// `ifTrue` where this is true, `ifFalse` where it is false, and null where it is null.
    default T ifElse(@Nullable Object ifTrue, @Nullable Object ifFalse) {
        return call("if_else", ifTrue, ifFalse);
    }

    /// The value after the first condition that is true, starting with this one, or else the last operand. As in
    /// [Exprs#when], a null condition counts as false.
    ///
    /// ```java
    /// age.lt(13).caseWhen("child", age.lt(20), "teenager", "adult");
    /// ```
    default T caseWhen(@Nullable Object... valuesAndConditions) {
        return call("case_when", valuesAndConditions);
    }

    /// The one of `values` at this index, which counts from 0. An index that has none raises, and null gives null.
    ///
    /// ```java
    /// col("quarter").sub(1).choose(col("q1"), col("q2"), col("q3"), col("q4"));
    /// ```
    default T choose(@Nullable Object... values) {
        return call("choose", values);
    }
}
