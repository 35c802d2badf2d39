package io.broadhead.gpu;

import io.broadhead.engine.column.Table;
import io.broadhead.engine.device.Stage;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.scalar.Graph;
import io.broadhead.expr.scalar.Lowering;
import io.broadhead.expr.scalar.Value;
import io.broadhead.expr.typed.Term;
import java.util.List;
import java.util.Objects;
import java.util.stream.LongStream;

/// What a projection should give, worked out on the JVM one row at a time.
final class RowByRow {
    private RowByRow() {}

    static List<List<Object>> project(Stage.Projection stage, Table table) {
        return passing(stage, table)
                .mapToObj(row -> stage.outputs().stream()
                        .map(output -> value(output.term(), lowering(table, row)))
                        .toList())
                .toList();
    }

    private static LongStream passing(Stage stage, Table table) {
        return LongStream.range(0, table.rows())
                .filter(row -> stage.conditions().stream()
                        .allMatch(condition -> Objects.equals(value(condition, lowering(table, row)), true)));
    }

    private static Lowering lowering(Table table, long row) {
        Graph graph = Graph.wide();
        return new Lowering(
                graph,
                column -> Value.of(
                        graph,
                        Scalar.of(
                                column.type().decoded(),
                                table.column(column.name()).get(row))));
    }

    private static Object value(Term term, Lowering lowering) {
        Value value = lowering.lower(term);
        return value.known(term.type().decoded())
                .orElseThrow(() -> new AssertionError(value.cause()))
                .value();
    }
}
