package io.broadhead.engine.pipeline;

import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.schedule.Context;
import io.broadhead.expr.typed.Term;
import io.broadhead.lazy.step.Schemas;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.LongFunction;

/// Computes terms on all of a table's rows.
public final class Computed {
    private Computed() {}

    /// A column for each term. One that is a bare column shares the table's buffers.
    ///
    /// @param origin the row of the query's source that a row of the table came from, where that is known
    public static List<Column> columns(
            Table input, List<Term> terms, LongFunction<OptionalLong> origin, Meter meter, Context context) {
        List<Term> fresh =
                terms.stream().filter(term -> !(term instanceof Term.Column)).toList();
        Iterator<Column> computed = fresh.isEmpty()
                ? Collections.emptyIterator()
                : Pipeline.over(input, origin, context)
                        .project(input.schema(), fresh, meter)
                        .collect(Schemas.numbered(fresh.stream().map(Term::type).toList()), Long.MAX_VALUE, meter)
                        .columns()
                        .iterator();
        List<Column> columns = new ArrayList<>();
        terms.forEach(term ->
                columns.add(term instanceof Term.Column column ? input.column(column.name()) : computed.next()));
        return columns;
    }

    /// The same as a table, whose columns' names mean nothing.
    public static Table table(Table input, List<Term> terms, Context context) {
        return new Table(
                Schemas.numbered(terms.stream().map(Term::type).toList()),
                columns(input, terms, _ -> OptionalLong.empty(), new Meter(), context),
                input.rows());
    }
}
