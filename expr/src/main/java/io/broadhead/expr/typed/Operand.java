package io.broadhead.expr.typed;

import io.broadhead.expr.DataType;

/// A function's argument before the function's type rule has seen it.
///
/// @param term the argument, with the type that it has when it stands alone
/// @param adapts whether it is an untyped literal, which takes its type from the operands beside it
public record Operand(Term term, boolean adapts) {
    public DataType type() {
        return term.type().decoded();
    }
}
