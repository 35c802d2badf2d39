package io.broadhead.io.ipc;

import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.source.Scan;
import io.broadhead.engine.source.Source;
import io.broadhead.expr.Schema;
import io.broadhead.expr.grammar.Quoting;
import io.broadhead.expr.typed.Term;
import io.broadhead.io.bytes.InputFile;
import io.broadhead.io.bytes.Unreadable;
import io.broadhead.io.rows.FileSchemas;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.List;

/// An Arrow IPC file or stream, on any file system. It is open only while a query reads it.
///
/// @param mapped whether it may be mapped
public record IpcSource(Path path, Schema schema, long estimatedRows, boolean mapped) implements Source {
    static IpcSource of(Path path, boolean mapped) {
        return Unreadable.guard(path, () -> {
            try (InputFile file = InputFile.open(path)) {
                IpcIndex index = new IpcIndex(file);
                return new IpcSource(path, index.schema(), index.estimatedRows(), mapped);
            }
        });
    }

    @Override
    public String describe() {
        return "Arrow IPC " + Quoting.quote(path.toString());
    }

    @Override
    public Scan open(Schema columns, List<Term> hints, MemoryBudget memory) {
        return Unreadable.guard(
                path,
                () -> InputFile.handOver(path, file -> {
                    IpcIndex index = new IpcIndex(file);
                    Schema present = index.schema();
                    FileSchemas.checkStillHas(present, columns);
                    int[] positions =
                            columns.names().stream().mapToInt(present::indexOf).toArray();
                    MemoryBudget own = memory.child();
                    MemorySegment mapping = mapped && positions.length > 0 ? file.map() : null;
                    return new IpcScan(path, file, index.batches(positions, mapping, own), positions, own);
                }));
    }
}
