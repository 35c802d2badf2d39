package io.broadhead.lazy.step;

import io.broadhead.expr.typed.Term;
import java.util.Set;

/// A step that needs all the rows of its input, and names its operands by column.
///
/// The optimizer may give it an input with fewer or more columns than it was built on, so its schema must
/// follow from its input's.
public sealed interface TableStep extends Step.Unary
        permits Copies, Distinct, Explode, Pick, RowIndex, Spread, Validate, Window, WindowRows {
    /// The columns of the input that it reads itself, whatever is needed of its result.
    Set<String> reads();

    /// This step without the work for columns that are not `needed`.
    default TableStep keeping(Set<String> needed) {
        return this;
    }

    /// Whether filtering the input by a condition on the result gives the same rows.
    default boolean commutesWith(Term condition) {
        return false;
    }

    /// Whether the order of its input shows, given whether that of its result does.
    default boolean observesOrder(boolean resultObserved) {
        return true;
    }

    /// Its line in `explain()`.
    String describe();
}
