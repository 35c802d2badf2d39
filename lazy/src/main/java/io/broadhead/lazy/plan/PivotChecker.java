package io.broadhead.lazy.plan;

import io.broadhead.expr.DataType;
import io.broadhead.expr.Expr;
import io.broadhead.expr.Exprs;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.grammar.Quoting;
import io.broadhead.lazy.step.Output;
import io.broadhead.lazy.step.Spread;
import io.broadhead.lazy.step.Step;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.Stream;

/// Types a pivot: a group-by, if it aggregates, and then a [Spread].
final class PivotChecker {
    private PivotChecker() {}

    static Step check(Plan written, Step input, Reshape.Pivot pivot) {
        List<Plan.Named> keys = Stream.concat(pivot.index().stream(), Stream.of(pivot.on()))
                .map(name -> Plan.Named.of(Exprs.col(name)))
                .toList();
        // A key may fill the cells too, under another name.
        List<String> taken = Stream.concat(keys.stream(), pivot.values().stream())
                .map(Plan.Named::name)
                .toList();
        Map<String, String> originals = new HashMap<>();
        List<Plan.Named> contents = new ArrayList<>();
        for (Plan.Named value : pivot.values()) {
            String name =
                    taken.indexOf(value.name()) < keys.size() ? Output.freshName(value.name(), taken) : value.name();
            originals.put(name, value.name());
            contents.add(new Plan.Named(name, value.expr()));
        }
        Plan cells = pivot.aggregates()
                ? new Plan.GroupBy(written, keys, contents, OptionalInt.empty())
                : new Plan.Select(
                        written, Stream.concat(keys.stream(), contents.stream()).toList());
        Step rows = TypeChecker.check(cells, List.of(input));
        DataType type = rows.schema().dtype(pivot.on()).decoded();
        List<String> values =
                rows.schema().names().subList(keys.size(), rows.schema().size());
        List<Spread.Cell> columns = new ArrayList<>();
        for (String value : values) {
            for (Expr literal : pivot.labels()) {
                Scalar label = label(literal, type, pivot.on());
                columns.add(new Spread.Cell(
                        values.size() == 1 ? label.toString() : originals.getOrDefault(value, value) + "_" + label,
                        value,
                        label));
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
