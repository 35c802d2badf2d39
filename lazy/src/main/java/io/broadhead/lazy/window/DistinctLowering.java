package io.broadhead.lazy.window;

import io.broadhead.expr.Aggregation;
import io.broadhead.expr.DataType;
import io.broadhead.expr.DistinctOrder;
import io.broadhead.expr.Refined;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.SortOrder;
import io.broadhead.expr.WindowFunction;
import io.broadhead.expr.catalog.Casts;
import io.broadhead.expr.catalog.Catalog;
import io.broadhead.expr.typed.Reduction;
import io.broadhead.expr.typed.Term;
import io.broadhead.lazy.step.WindowOp;
import java.util.List;
import java.util.function.UnaryOperator;

/// Plans the window functions that compare a value with those equal to it, and those that encode values.
final class DistinctLowering {
    private final WindowCalls calls;
    private final Term values;

    DistinctLowering(WindowCalls calls, Term values) {
        this.calls = calls;
        this.values = values;
    }

    private Selection equalValues() {
        return calls.rows().split(List.of(values));
    }

    /// Whether a row is the first with its value, counting from the end if `backwards`.
    Term isFirst(boolean backwards) {
        return Catalog.call(
                "eq", calls.rowNumber(equalValues(), backwards), new Term.Constant(Scalar.of(DataType.UINT32, 1)));
    }

    Term occurrences() {
        return calls.hidden().total(equalValues().separatingKeys(), Reduction.LEN);
    }

    Term codes(DistinctOrder order, boolean encodesNulls) {
        Term valid = Catalog.call("is_valid", calls.rows().guard(values));
        UnaryOperator<Term> encoded = term -> encodesNulls ? term : Selection.onlyWhere(valid, term);
        Term number = switch (order) {
            case FIRST_APPEARANCE -> byAppearance(encoded);
            case SORTED ->
                calls.rank(
                        WindowOp.Rank.DENSE,
                        List.of(new Reduction.Key(calls.rows().guard(values), SortOrder.ASCENDING)));
            case FREQUENCY ->
                calls.rank(
                        WindowOp.Rank.DENSE,
                        List.of(
                                new Reduction.Key(encoded.apply(occurrences()), SortOrder.DESCENDING),
                                new Reduction.Key(byAppearance(encoded), SortOrder.ASCENDING)));
        };
        return Casts.explicit(encoded.apply(Catalog.call("sub", number, Selection.constant(1))), DataType.INT32, true);
    }

    /// How many distinct values there have been when a row's own first appears.
    private Term byAppearance(UnaryOperator<Term> encoded) {
        Term seen = new RunningLowering(calls, Aggregation.SUM, false, false)
                .of(encoded.apply(PositionLowering.asInt64(isFirst(false))));
        return calls.hidden().total(equalValues().separatingKeys(), Reduction.of(Aggregation.MIN, seen));
    }

    /// The values in the type that an encoding function gives.
    Term recoded(WindowFunction function) {
        DataType type = values.type();
        DataType plain = type instanceof DataType.Dictionary dictionary
                ? dictionary.values()
                : type instanceof Refined.RunEnds runs ? runs.base() : type;
        DataType wanted = switch (function) {
            case DICTIONARY_ENCODE ->
                type instanceof DataType.Dictionary ? type : DataType.dictionary(Refined.core(type));
            case RUN_END_ENCODE -> type instanceof Refined.RunEnds ? type : DataType.runEnds(type, DataType.INT32);
            case DICTIONARY_DECODE -> type instanceof DataType.Dictionary ? plain : type;
            default -> type instanceof Refined.RunEnds ? plain : type;
        };
        return Casts.explicit(values, wanted, true);
    }
}
