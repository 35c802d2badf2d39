package io.broadhead.engine.pipeline;

import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.kernel.NestedShortcuts;
import io.broadhead.engine.kernel.Shortcuts;
import io.broadhead.engine.kernel.Sweep;
import io.broadhead.engine.schedule.Context;
import io.broadhead.expr.Schema;
import io.broadhead.expr.typed.Term;
import io.broadhead.lazy.step.Schemas;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.LongFunction;
import java.util.stream.IntStream;

/// Computes terms on all of a table's rows.
public final class Computed {
    private Computed() {}

    /// A column for each term. One that is a bare column shares the table's buffers.
    ///
    /// @param origin the row of the query's source that a row of the table came from, where that is known
    public static List<Column> columns(
            Table input, List<Term> terms, LongFunction<OptionalLong> origin, Meter meter, Context context) {
        Map<Term, Column> columns = new HashMap<>();
        for (Term term : terms) {
            Shortcuts.find(input, term)
                    .or(() -> meter.time(() -> NestedShortcuts.find(input, term, context)))
                    .ifPresent(column -> columns.put(term, column));
        }
        List<Term> swept = terms.stream()
                .distinct()
                .filter(term -> !columns.containsKey(term) && Sweep.suits(input, term))
                .toList();
        if (!swept.isEmpty()) {
            meter.time(() -> Sweep.run(input, swept, context))
                    .ifPresent(made ->
                            IntStream.range(0, made.size()).forEach(i -> columns.put(swept.get(i), made.get(i))));
        }
        List<Term> rest =
                terms.stream().filter(term -> !columns.containsKey(term)).toList();
        Iterator<Column> computed =
                byKernel(input, rest, origin, meter, context).iterator();
        return terms.stream()
                .map(term -> columns.containsKey(term) ? columns.get(term) : computed.next())
                .toList();
    }

    private static List<Column> byKernel(
            Table input, List<Term> terms, LongFunction<OptionalLong> origin, Meter meter, Context context) {
        if (terms.stream().allMatch(Term.Column.class::isInstance)) {
            return terms.stream()
                    .map(term -> input.column(((Term.Column) term).name()))
                    .toList();
        }
        return Pipeline.over(input, origin, context)
                .project(input.schema(), terms, meter)
                .collect(schema(terms), Long.MAX_VALUE, meter)
                .columns();
    }

    private static Schema schema(List<Term> terms) {
        return Schemas.numbered(terms.stream().map(Term::type).toList());
    }

    /// The same as a table, whose columns' names mean nothing.
    public static Table table(Table input, List<Term> terms, Context context) {
        return new Table(
                schema(terms), columns(input, terms, _ -> OptionalLong.empty(), new Meter(), context), input.rows());
    }
}
