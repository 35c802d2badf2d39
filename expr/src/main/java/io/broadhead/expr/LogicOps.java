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

    default T not() {
        return call("not");
    }

    /// `ifTrue` where this is true, `ifFalse` where it is false, and null where it is null.
    default T ifElse(@Nullable Object ifTrue, @Nullable Object ifFalse) {
        return call("if_else", ifTrue, ifFalse);
    }
}
