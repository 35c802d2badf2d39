package io.broadhead.lazy.plan;

import io.broadhead.expr.DataType;
import io.broadhead.expr.Expr;
import io.broadhead.expr.Exprs;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.grammar.Quoting;
import io.broadhead.lazy.step.Spread;
import io.broadhead.lazy.step.Step;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;

/// Types a pivot: a group-by, if it aggregates, and then a [Spread].
final class PivotChecker {
    private PivotChecker() {}

    static Step check(Plan written, Step input, Reshape.Pivot pivot) {
        List<Plan.Named> keys = Stream.concat(pivot.index().stream(), Stream.of(pivot.on()))
                .map(name -> Plan.Named.of(Exprs.col(name)))
                .toList();
        Plan cells = pivot.aggregates()
                ? new Plan.GroupBy(written, keys, pivot.values(), OptionalInt.empty())
                : new Plan.Select(
                        written,
                        Stream.concat(keys.stream(), pivot.values().stream()).toList());
        Step rows = TypeChecker.check(cells, List.of(input));
        DataType type = rows.schema().dtype(pivot.on()).decoded();
        List<String> values =
                rows.schema().names().subList(keys.size(), rows.schema().size());
        List<Spread.Cell> columns = new ArrayList<>();
        for (String value : values) {
            for (Expr literal : pivot.labels()) {
                Scalar label = label(literal, type, pivot.on());
                columns.add(new Spread.Cell(values.size() == 1 ? label.toString() : value + "_" + label, value, label));
            }
        }
        Spread spread = new Spread(rows, pivot.index(), pivot.on(), columns);
        var _ = spread.schema();
        return spread;
    }

    private static Scalar label(Expr literal, DataType type, String on) {
        try {
            return Scalar.of(
                    type,
                    switch (literal) {
                        case Expr.Typed(Scalar value) -> value.value();
                        case Expr.WholeNumber(BigInteger value) -> value;
                        case Expr.RealNumber(double value) -> value;
                        case Expr.Null _ -> null;
                        default -> throw new InvalidQueryException("it is not a literal");
                    });
        } catch (InvalidQueryException e) {
            throw new InvalidQueryException(
                    literal + " is no value of the column " + Quoting.quote(on) + ": " + e.getMessage(), e);
        }
    }
}
