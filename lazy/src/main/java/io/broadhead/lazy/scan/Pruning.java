package io.broadhead.lazy.scan;

import io.broadhead.expr.DataType;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.catalog.Catalog;
import io.broadhead.expr.scalar.Lowering;
import io.broadhead.expr.typed.Term;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Decides from statistics whether any row of a block could pass a filter. When in doubt, it could.
public final class Pruning {
    private final Function<String, ColumnStatistics> statistics;

    private Pruning(Function<String, ColumnStatistics> statistics) {
        this.statistics = statistics;
    }

    public static boolean mayPass(List<Term> conditions, Function<String, ColumnStatistics> statistics) {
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
                    case "eq" -> allows(known.min(), "le", constant) && allows(known.max(), "ge", constant);
                    // A NaN differs from everything, and bounds do not show whether there is one.
                    default ->
                        constant.dtype() instanceof DataType.Floating
                                || allows(known.min(), "ne", constant)
                                || allows(known.max(), "ne", constant);
                };
    }

    private ColumnStatistics of(Term term) {
        if (term instanceof Term.Column column) {
            return statistics.apply(column.name());
        }
        // A promotion keeps order and nulls, so it maps bounds to bounds.
        if (term instanceof Term.Apply apply
                && apply.is("promote")
                && apply.arguments().getFirst() instanceof Term.Column column) {
            ColumnStatistics known = of(column);
            return new ColumnStatistics(
                    at(apply, known.min()), at(apply, known.max()), known.mayHaveNulls(), known.mayHaveValues());
        }
        return ColumnStatistics.UNKNOWN;
    }

    private static @Nullable Scalar at(Term term, @Nullable Scalar bound) {
        return bound == null
                ? null
                : Lowering.forRow(term, _ -> bound).known(term.type()).orElse(null);
    }

    private static boolean allows(@Nullable Scalar bound, String operator, Scalar constant) {
        return bound == null
                || isNaN(bound)
                || !Lowering.forAnyRow(Catalog.call(operator, new Term.Constant(bound), new Term.Constant(constant)))
                        .word()
                        .isFalse();
    }
}
