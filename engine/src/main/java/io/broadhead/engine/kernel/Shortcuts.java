package io.broadhead.engine.kernel;

import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.Layout;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.source.TableSource;
import io.broadhead.expr.DataType;
import io.broadhead.expr.scalar.Graph;
import io.broadhead.expr.scalar.Lowering;
import io.broadhead.expr.scalar.Value;
import io.broadhead.expr.typed.Term;
import java.util.List;
import java.util.Optional;

/// Gives a term's column with no pass over its rows, where it leaves a column's buffers as they are, as filling the
/// nulls of a column that has none does.
public final class Shortcuts {
    /// Below this a kernel is done before a term has been looked into.
    private static final int FEWEST_ROWS = 1 << 14;

    private Shortcuts() {}

    public static Optional<Column> find(Table input, Term term) {
        if (!mayApply(input, term)) {
            return Optional.empty();
        }
        Lowering lowering = lowering(Graph.wide(), input);
        Value value = lowering.lower(term);
        for (String name : term.columns()) {
            Column column = input.column(name);
            if (value.equals(lowering.lower(new Term.Column(name, column.type())))
                    && liesAlike(column.type(), term.type())) {
                return Optional.of(new Column(term.type(), column.chunks()));
            }
        }
        return Optional.empty();
    }

    /// Whether a term is computed from its columns' words alone, on enough rows to repay looking into it.
    static boolean mayApply(Table input, Term term) {
        return hasEnoughRows(input)
                && term instanceof Term.Apply
                && !(term.type() instanceof DataType.Nested)
                && !(term.type() instanceof DataType.Dictionary)
                && Cut.find(List.of(term), false).isEmpty();
    }

    /// Lowers terms of a table, whose columns are nullable only if they have a bitmap.
    static Lowering lowering(Graph graph, Table input) {
        return new Lowering(
                graph,
                column -> Kernel.input(
                        graph,
                        input.schema().indexOf(column.name()),
                        column.type(),
                        input.column(column.name()).chunks().stream().anyMatch(chunk -> chunk.validity() != null),
                        true));
    }

    private static boolean liesAlike(DataType stored, DataType wanted) {
        return !(stored instanceof DataType.Dictionary) && Layout.of(stored) == Layout.of(wanted);
    }

    static boolean hasEnoughRows(Table input) {
        return input.rows() >= (TableSource.isCutForTests() ? 1 : FEWEST_ROWS);
    }
}
