package io.broadhead.lazy.plan;

import io.broadhead.expr.ColumnLiteral;
import io.broadhead.expr.Compound;
import io.broadhead.expr.Expr;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.grammar.Quoting;
import io.broadhead.expr.typed.Binder;
import io.broadhead.expr.typed.Reduction;
import io.broadhead.expr.typed.Term;
import io.broadhead.lazy.step.Output;
import io.broadhead.lazy.step.Step;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// What expressions see when they run once for each group: the keys, and aggregates of the group's rows.
final class GroupScope implements Binder.Scope {
    private final RowScope rows;
    private final List<Output> keys;
    private final Set<String> taken = new HashSet<>();
    private final Map<Reduction, String> reductions = new LinkedHashMap<>();
    private String preferredName = "";

    GroupScope(RowScope rows, List<Output> keys) {
        this.rows = rows;
        this.keys = keys;
        keys.forEach(key -> taken.add(key.name()));
    }

    Output bind(Plan.Named output) {
        preferredName = output.name();
        return new Output(output.name(), Binder.bind(output.expr(), this));
    }

    /// The distinct aggregates among everything bound so far.
    List<Step.Measure> measures() {
        return reductions.entrySet().stream()
                .map(entry -> new Step.Measure(entry.getValue(), entry.getKey()))
                .toList();
    }

    @Override
    public Term column(String name) {
        Term column = rows.column(name);
        return keys.stream()
                .filter(key -> key.term().equals(column))
                .findFirst()
                .map(Output::reference)
                .orElseThrow(() -> notAggregated("column " + Quoting.quote(name)));
    }

    @Override
    public Term data(ColumnLiteral column) {
        throw notAggregated("the series " + Quoting.quote(column.name()));
    }

    private static InvalidQueryException notAggregated(String what) {
        return new InvalidQueryException(
                what + " has many values in a group; reduce it with sum(), min(), max(), mean() or count()");
    }

    @Override
    public Term aggregate(Compound.Aggregate head, List<Expr> arguments) {
        Reduction reduction =
                Reduction.of(head, arguments.stream().map(rows::bind).toList());
        String name = reductions.computeIfAbsent(reduction, _ -> Output.freshName(preferredName, taken));
        taken.add(name);
        return new Term.Column(name, reduction.type());
    }
}
