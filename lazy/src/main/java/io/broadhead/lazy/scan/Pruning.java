package io.broadhead.lazy.scan;

import io.broadhead.expr.DataType;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.catalog.Catalog;
import io.broadhead.expr.scalar.Lowering;
import io.broadhead.expr.typed.Term;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Decides from statistics whether any row of a block could pass a filter. When in doubt, it could.
public final class Pruning {
    private final BlockStatistics statistics;

    private Pruning(BlockStatistics statistics) {
        this.statistics = statistics;
    }

    public static boolean mayPass(List<Term> conditions, BlockStatistics statistics) {
        return conditions.stream().allMatch(new Pruning(statistics)::mayHold);
    }

    private boolean mayHold(Term condition) {
        if (!(condition instanceof Term.Apply apply)) {
            return !(condition instanceof Term.Constant(Scalar value)) || Objects.equals(value.value(), true);
        }
        List<Term> arguments = apply.arguments();
        Term first = arguments.getFirst();
        return switch (apply.function().name()) {
            case "and", "and_kleene" -> arguments.stream().allMatch(this::mayHold);
            case "or", "or_kleene" -> arguments.stream().anyMatch(this::mayHold);
            case "case_when", "if_else" ->
                IntStream.range(0, arguments.size())
                        .filter(i -> i % 2 == 1 || i == arguments.size() - 1)
                        .anyMatch(i -> mayHold(arguments.get(i)));
            case "is_null" -> of(first).mayHaveNulls();
            case "is_valid" -> of(first).mayHaveValues();
            case "is_in" -> arguments.stream().skip(1).anyMatch(member -> mayContain(first, member));
            default -> Comparison.of(condition).map(this::mayHold).orElse(true);
        };
    }

    private boolean mayContain(Term subject, Term member) {
        if (!(member instanceof Term.Constant(Scalar value))) {
            return true;
        }
        if (value.isNull()) {
            return of(subject).mayHaveNulls();
        }
        return isNaN(value) || mayHold(new Comparison(subject, "eq", value));
    }

    private static boolean isNaN(Scalar value) {
        return value.value() instanceof Number number && Double.isNaN(number.doubleValue());
    }

    private boolean mayHold(Comparison comparison) {
        ColumnStatistics known = of(comparison.subject());
        Scalar constant = comparison.constant();
        return known.mayHaveValues()
                && switch (comparison.operator()) {
                    case "lt", "le" -> allows(known.min(), comparison.operator(), constant);
                    case "gt", "ge" -> allows(known.max(), comparison.operator(), constant);
                    case "eq" ->
                        allows(known.min(), "le", constant)
                                && allows(known.max(), "ge", constant)
                                && mayEqual(comparison.subject(), constant);
                    // A NaN differs from everything, and bounds do not show whether there is one.
                    default ->
                        constant.dtype() instanceof DataType.Floating
                                || allows(known.min(), "ne", constant)
                                || allows(known.max(), "ne", constant);
                };
    }

    /// A promotion to a float may round, so that other values come to equal the constant.
    private boolean mayEqual(Term subject, Scalar constant) {
        Term field = subject instanceof Term.Apply apply
                        && apply.is("promote")
                        && !(apply.type() instanceof DataType.Floating)
                ? apply.arguments().getFirst()
                : subject;
        return isNaN(constant)
                || FieldPath.of(field)
                        .map(path -> statistics.mayContain(path, constant))
                        .orElse(true);
    }

    private ColumnStatistics of(Term term) {
        // A promotion keeps order and nulls, so it maps bounds to bounds.
        if (term instanceof Term.Apply apply
                && apply.is("promote")
                && FieldPath.of(apply.arguments().getFirst()).isPresent()) {
            ColumnStatistics known = of(apply.arguments().getFirst());
            return new ColumnStatistics(
                    at(apply, known.min()), at(apply, known.max()), known.mayHaveNulls(), known.mayHaveValues());
        }
        return FieldPath.of(term).map(statistics::of).orElse(ColumnStatistics.UNKNOWN);
    }

    private static @Nullable Scalar at(Term.Apply promotion, @Nullable Scalar bound) {
        return bound == null
                ? null
                : Lowering.forAnyRow(new Term.Apply(
                                promotion.function(), List.of(new Term.Constant(bound)), promotion.type()))
                        .known(promotion.type())
                        .orElse(null);
    }

    private static boolean allows(@Nullable Scalar bound, String operator, Scalar constant) {
        return bound == null
                || isNaN(bound)
                || !Lowering.forAnyRow(Catalog.call(operator, new Term.Constant(bound), new Term.Constant(constant)))
                        .word()
                        .isFalse();
    }
}
