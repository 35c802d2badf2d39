package io.broadhead.gpu.operator;

import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.device.Stage;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.expr.Schema;
import io.broadhead.expr.typed.Term;
import io.broadhead.gpu.codegen.StageCode;
import io.broadhead.gpu.codegen.StoredColumn;
import io.broadhead.gpu.runtime.Gpu;
import io.broadhead.gpu.runtime.Program;
import io.broadhead.gpu.runtime.Work;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/// Runs one stage on one table.
public final class StageRunner {
    private StageRunner() {}

    /// Returns the stage's output, or nothing if the CPU must run it because a row failed.
    public static Optional<Table> run(Gpu gpu, Program program, StageCode code, Table input, MemoryBudget memory) {
        List<StoredColumn> stored = code.stored();
        Schema schema = Schema.of(
                stored.stream().map(StoredColumn::name).toList(),
                stored.stream().map(StoredColumn::type).toList());
        Operator operator = switch (code.stage()) {
            case Stage.Projection projection ->
                new Projection(!projection.conditions().isEmpty());
            case Stage.Grouping grouping ->
                grouping.plan().keys().isEmpty() ? new WholeAggregation() : new HashGrouping();
        };
        List<Table> parts = new ArrayList<>();
        try (Work whole = gpu.begin(memory)) {
            Heap heap = new Heap(whole, code.signature(), input, memory);
            for (Piece piece : Piece.cut(input, code.signature().columns(), Piece.MAX_ROWS)) {
                try (Work work = gpu.begin(memory)) {
                    Inputs inputs = new Inputs(work, program, code.signature(), heap, piece);
                    Optional<Outputs> outputs = operator.run(inputs, rows -> new Outputs(work, stored, piece, rows));
                    if (outputs.isEmpty() || !inputs.run()) {
                        return Optional.empty();
                    }
                    parts.add(outputs.get().read(schema, heap, memory));
                }
            }
        }
        return Optional.of(withUntouchedColumns(code.stage(), Table.concat(schema, parts), input));
    }

    private static Table withUntouchedColumns(Stage stage, Table stored, Table input) {
        if (!(stage instanceof Stage.Projection projection)) {
            return stored;
        }
        List<Column> columns = projection.outputs().stream()
                .map(output -> output.term() instanceof Term.Column column
                                && !stored.schema().contains(output.name())
                        ? input.column(column.name())
                        : stored.column(output.name()))
                .toList();
        return new Table(stage.output(), columns, stored.rows());
    }
}
