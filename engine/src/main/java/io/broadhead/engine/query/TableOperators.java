package io.broadhead.engine.query;

import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.join.Uniqueness;
import io.broadhead.engine.reshape.CopiedRows;
import io.broadhead.engine.reshape.DistinctRows;
import io.broadhead.engine.reshape.Exploder;
import io.broadhead.engine.reshape.PickedRows;
import io.broadhead.engine.reshape.SpreadCells;
import io.broadhead.engine.schedule.Context;
import io.broadhead.engine.window.Expansion;
import io.broadhead.engine.window.WindowOperator;
import io.broadhead.expr.ColumnLiteral;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.Schema;
import io.broadhead.expr.grammar.Quoting;
import io.broadhead.lazy.step.Copies;
import io.broadhead.lazy.step.Distinct;
import io.broadhead.lazy.step.Explode;
import io.broadhead.lazy.step.Pick;
import io.broadhead.lazy.step.RowIndex;
import io.broadhead.lazy.step.Spread;
import io.broadhead.lazy.step.Step;
import io.broadhead.lazy.step.TableStep;
import io.broadhead.lazy.step.Validate;
import io.broadhead.lazy.step.Window;
import io.broadhead.lazy.step.WindowRows;
import java.util.List;
import java.util.stream.Stream;

/// Runs the steps that take a whole table and give one.
final class TableOperators {
    private TableOperators() {}

    static Table run(TableStep step, Table input, Context context) {
        return switch (step) {
            case Window window -> WindowOperator.run(input, window, context);
            case WindowRows windows -> Expansion.run(input, windows, context);
            case Copies copies -> CopiedRows.of(input, copies, context);
            case Distinct distinct -> DistinctRows.of(input, distinct, context);
            case Explode explode -> Exploder.of(input, explode, context);
            case Pick pick -> PickedRows.of(input, pick, context);
            case RowIndex index -> PickedRows.numbered(input, index, context);
            case Spread spread -> SpreadCells.of(input, spread, context);
            case Validate validate -> Uniqueness.check(validate, input, context);
        };
    }

    static Table attach(Table rows, Step.Attach step) {
        ColumnLiteral series = step.column();
        if (series.length() == rows.rows()) {
            return rows.plus(step.name(), Column.of(series));
        }
        if (series.length() != 1) {
            throw new InvalidQueryException("the series " + Quoting.quote(series.name()) + " has " + series.length()
                    + " rows, and the frame that it meets has " + rows.rows());
        }
        Object value = series.get(0);
        return rows.plus(step.name(), Column.ofBoxed(series.dtype(), rows.rows(), _ -> value));
    }

    static Table beside(Schema schema, List<Table> tables) {
        long rows = tables.stream().mapToLong(Table::rows).max().orElseThrow();
        List<Column> columns = tables.stream()
                .flatMap(table -> table.columns().stream())
                .map(column -> new Column(
                        column.type(),
                        Stream.of(column, Column.ofBoxed(column.type(), rows - column.length(), _ -> null))
                                .flatMap(part -> part.chunks().stream())
                                .toList()))
                .toList();
        return new Table(schema, columns, rows);
    }
}
