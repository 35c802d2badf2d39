package io.broadhead.engine.aggregate;

import io.broadhead.expr.Aggregation;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.catalog.Casts;
import io.broadhead.expr.catalog.Catalog;
import io.broadhead.expr.typed.Reduction;
import io.broadhead.expr.typed.Term;
import io.broadhead.lazy.step.Keys;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/// Rewrites an aggregate into those that the engine computes, over terms in the form that they need.
public final class Preparation {
    private static final Term TRUE = new Term.Constant(Scalar.of(DataType.BOOLEAN, true));
    private static final Term FALSE = new Term.Constant(Scalar.of(DataType.BOOLEAN, false));

    private Preparation() {}

    /// One aggregate with the same value, or one for each field of its struct.
    public static List<Reduction> parts(Reduction reduction) {
        return switch (reduction.function()) {
            case MIN_MAX -> List.of(prepared(as(Aggregation.MIN, reduction)), prepared(as(Aggregation.MAX, reduction)));
            case FIRST_LAST ->
                List.of(prepared(as(Aggregation.FIRST, reduction)), prepared(as(Aggregation.LAST, reduction)));
            case ALL -> List.of(prepared(as(Aggregation.MIN, reduction)));
            case ANY -> List.of(prepared(as(Aggregation.MAX, reduction)));
            default -> List.of(prepared(reduction));
        };
    }

    private static Reduction as(Aggregation function, Reduction reduction) {
        return new Reduction(
                function,
                reduction.arguments(),
                reduction.options(),
                reduction.filter(),
                reduction.order(),
                reduction.argument().type().decoded());
    }

    private static Reduction prepared(Reduction reduction) {
        Term term = reduction.argument();
        if (reduction.filter() instanceof Term filter) {
            // What a kernel folds needs no filter: the rows that it leaves out can be nulls instead.
            return switch (reduction.function()) {
                case LEN -> countWhere(filter);
                case COUNT -> countWhere(choice(filter, Catalog.call("is_valid", term), FALSE));
                case NULL_COUNT -> countWhere(choice(filter, Catalog.call("is_null", term), FALSE));
                case SUM, MEAN, MIN, MAX -> Reduction.of(reduction.function(), nullUnless(filter, term));
                default ->
                    converted(reduction.mapTerms(operand ->
                            operand.equals(filter) || !operand.canFail() ? operand : nullUnless(filter, operand)));
            };
        }
        return converted(reduction);
    }

    private static Reduction converted(Reduction reduction) {
        if (reduction.function() == Aggregation.PIVOT_WIDER) {
            return withFields(reduction);
        }
        UnaryOperator<Term> conversion = switch (reduction.function()) {
            case VARIANCE, STDDEV, SKEW, KURTOSIS, COVARIANCE, CORRELATION, MEDIAN, QUANTILE, TDIGEST ->
                Preparation::real;
            case PRODUCT, PRODUCT_CHECKED ->
                reduction.type() instanceof DataType.Int ? UnaryOperator.identity() : Preparation::real;
            case COUNT_DISTINCT, DISTINCT, MODE -> Keys::canonical;
            default -> UnaryOperator.identity();
        };
        return new Reduction(
                reduction.function(),
                reduction.arguments().stream().map(conversion).toList(),
                reduction.options(),
                reduction.filter(),
                reduction.order(),
                reduction.type());
    }

    /// A pivot's keys become text, and its names the number of each row's field.
    private static Reduction withFields(Reduction pivot) {
        Term keys = Casts.explicit(pivot.arguments().get(1), DataType.STRING, false);
        List<Term> branches = new ArrayList<>();
        for (String name : ((DataType.StructOf) pivot.type()).fields().names()) {
            Term number = new Term.Constant(Scalar.of(DataType.INT32, branches.size() / 2));
            branches.addAll(List.of(
                    Catalog.call("eq", keys, new Term.Constant(Scalar.of(DataType.STRING, name))), number));
        }
        branches.add(new Term.Constant(Scalar.of(DataType.INT32, null)));
        List<Term> arguments =
                List.of(pivot.argument(), keys, Catalog.call("case_when", branches.toArray(Term[]::new)));
        return new Reduction(pivot.function(), arguments, pivot.options(), pivot.filter(), pivot.order(), pivot.type());
    }

    private static Term real(Term number) {
        return Casts.promote(number, DataType.FLOAT64);
    }

    private static Reduction countWhere(Term condition) {
        return Reduction.of(Aggregation.COUNT, nullUnless(condition, TRUE));
    }

    private static Term nullUnless(Term condition, Term value) {
        return choice(condition, value, new Term.Constant(Scalar.of(value.type().decoded(), null)));
    }

    private static Term choice(Term condition, Term ifTrue, Term otherwise) {
        return Catalog.call("case_when", condition, ifTrue, otherwise);
    }
}
