package io.broadhead.gpu;

import io.broadhead.engine.aggregate.AggregatePlan;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.device.Stage;
import io.broadhead.engine.source.TableSource;
import io.broadhead.expr.Aggregation;
import io.broadhead.expr.ColumnLiteral;
import io.broadhead.expr.Compound;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Expr;
import io.broadhead.expr.typed.Binder;
import io.broadhead.expr.typed.Reduction;
import io.broadhead.expr.typed.Term;
import io.broadhead.lazy.step.Output;
import io.broadhead.lazy.step.Step;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Makes stages over a table from the grammar's text, in which `$x` is short for `(col "x")`.
record Stages(Table table) implements Binder.Scope {
    Stage.Projection project(List<String> conditions, String... outputs) {
        return new Stage.Projection(table.schema(), terms(conditions), outputs(List.of(outputs)));
    }

    /// Every aggregate that each measure's type has.
    Stage.Grouping group(List<String> conditions, List<String> keys, String... measures) {
        List<Step.Measure> reductions = new ArrayList<>();
        for (Term term : terms(List.of(measures))) {
            boolean adds = !(term.type().decoded() instanceof DataType.Text || term.type() instanceof DataType.Days);
            // The sum of 64-bit extremes does not fit its type, and their mean is found from the same exact total.
            Aggregation total = term.type() instanceof DataType.Int(int bits, var _) && bits == Long.SIZE
                    ? Aggregation.MEAN
                    : Aggregation.SUM;
            for (Aggregation function : List.of(adds ? total : Aggregation.COUNT, Aggregation.MIN, Aggregation.MAX)) {
                reductions.add(new Step.Measure("measure " + reductions.size(), Reduction.of(function, term)));
            }
        }
        return group(conditions, keys, reductions);
    }

    /// Some aggregates, whose every argument is the same term.
    Stage.Grouping group(List<String> keys, String measure, Aggregation... functions) {
        Term term = terms(List.of(measure)).getFirst();
        List<Step.Measure> reductions = Stream.of(functions)
                .map(function -> new Step.Measure(
                        function.symbol(),
                        Reduction.of(
                                function,
                                Collections.nCopies(function.arity(), term).toArray(Term[]::new))))
                .toList();
        return group(List.of(), keys, reductions);
    }

    private Stage.Grouping group(List<String> conditions, List<String> keys, List<Step.Measure> reductions) {
        Step.Aggregate step = new Step.Aggregate(
                Step.Scan.of(new TableSource(table)), outputs(keys), reductions, OptionalInt.empty(), true);
        return new Stage.Grouping(table.schema(), terms(conditions), new AggregatePlan(step));
    }

    private List<Output> outputs(List<String> texts) {
        List<Term> terms = terms(texts);
        return IntStream.range(0, terms.size())
                .mapToObj(i -> new Output("output " + i, terms.get(i)))
                .toList();
    }

    private List<Term> terms(List<String> texts) {
        return texts.stream()
                .map(text -> Binder.bind(Expr.parse(text.replaceAll("\\$(\\w+)", "(col \"$1\")")), this))
                .toList();
    }

    @Override
    public Term column(String name) {
        return new Term.Column(name, table.schema().dtype(name));
    }

    @Override
    public Term data(ColumnLiteral column) {
        throw new UnsupportedOperationException("text holds no columns");
    }

    @Override
    public Term aggregate(Compound.Aggregate head, List<Expr> arguments) {
        throw new UnsupportedOperationException("a term holds no aggregates");
    }
}
