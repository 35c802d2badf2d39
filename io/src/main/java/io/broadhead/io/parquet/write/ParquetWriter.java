package io.broadhead.io.parquet.write;

import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.schedule.Context;
import io.broadhead.expr.LimitException;
import io.broadhead.expr.Schema;
import io.broadhead.io.format.InOrder;
import io.broadhead.io.format.TableWriter;
import io.broadhead.io.ipc.EmbeddedSchema;
import io.broadhead.io.parquet.schema.ArrowDeclarations;
import io.broadhead.io.rows.RowSizes;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.parquet.format.KeyValue;

/// Holds rows until they fill enough row groups to keep its threads busy, and then encodes all their chunks side by
/// side.
public final class ParquetWriter implements TableWriter {
    /// Fewer bytes than this stay on the caller's thread.
    private static final int LEAST_SHARED_BYTES = 256 << 10;

    /// About what one column of a piece that is held costs beside its rows.
    private static final int PIECE_BYTES = 256;

    private record Group(Table rows, long bytes) {}

    private final Schema columns;
    private final WriteOptions options;
    private final WrittenSchema schema;
    private final Context context;
    private final FileAssembler file;
    private final long mostBytes;
    private final long rowsAtOnce;
    private final List<Table> held = new ArrayList<>();
    private long heldRows;
    private long heldBytes;

    /// @throws InvalidQueryException if Parquet has no form for a column, or an option names one that is not there
    public ParquetWriter(Schema columns, WriteOptions options, OutputStream out, Context context) throws IOException {
        this.columns = columns;
        this.options = options;
        this.schema = new WrittenSchema(columns, options);
        this.context = context.with(context.memory().child());
        this.file = new FileAssembler(out, schema, options, this.context.memory());
        this.mostBytes =
                Math.min(options.rowGroupBytes(), context.memory().limit().orElse(Long.MAX_VALUE) / 4);
        this.rowsAtOnce = (long) options.rowGroupRows()
                * Math.ceilDiv(context.threads(), Math.max(1, schema.leaves().size()));
    }

    @Override
    public void append(Table rows) throws IOException {
        if (heldRows + rows.rows() < rowsAtOnce) {
            hold(rows);
            return;
        }
        held.add(rows);
        Table all = takeHeld();
        long rest = all.rows() % options.rowGroupRows();
        write(all.slice(0, all.rows() - rest));
        hold(all.slice(all.rows() - rest, rest));
    }

    /// Where there is no memory to keep rows, they end a row group.
    private void hold(Table rows) throws IOException {
        if (rows.rows() == 0) {
            return;
        }
        long bytes = RowSizes.of(rows) + (long) PIECE_BYTES * columns.size();
        if (heldBytes + bytes > mostBytes) {
            write(takeHeld());
        }
        held.add(rows);
        heldRows += rows.rows();
        try {
            context.memory().reserve(bytes);
            heldBytes += bytes;
        } catch (LimitException _) {
            write(takeHeld());
        }
    }

    private Table takeHeld() {
        Table all = Table.concat(columns, held);
        context.memory().release(heldBytes);
        held.clear();
        heldRows = 0;
        heldBytes = 0;
        return all;
    }

    @Override
    public void finish() throws IOException {
        write(takeHeld());
        List<KeyValue> pairs = new ArrayList<>();
        if (options.arrowSchema()) {
            pairs.add(new KeyValue(EmbeddedSchema.KEY).setValue(EmbeddedSchema.encode(ArrowDeclarations.of(columns))));
        }
        options.keyValues().forEach((key, value) -> pairs.add(new KeyValue(key).setValue(value)));
        file.finish(pairs);
    }

    @Override
    public void close() {
        held.clear();
        context.memory().close();
    }

    private void write(Table rows) throws IOException {
        int size = options.rowGroupRows();
        List<Group> groups = context
                .map(
                        Math.toIntExact(Math.ceilDiv(rows.rows(), size)),
                        i -> halve(rows.slice((long) i * size, size)).toList())
                .stream()
                .flatMap(List::stream)
                .toList();
        groups.forEach(group -> file.addRowGroup(group.rows.rows()));
        List<WrittenLeaf> leaves = schema.leaves();
        boolean shared = groups.stream().mapToLong(Group::bytes).sum() >= LEAST_SHARED_BYTES;
        try (MemoryBudget scratch = context.memory().child()) {
            InOrder.run(
                    shared ? context : context.onOneThread(),
                    Math.multiplyExact(groups.size(), leaves.size()),
                    () -> {
                        Workspace workspace = new Workspace(options, scratch);
                        return task -> {
                            WrittenLeaf leaf = leaves.get(task % leaves.size());
                            Column column = groups.get(task / leaves.size())
                                    .rows
                                    .columns()
                                    .get(leaf.column());
                            return ChunkEncoder.encode(leaf, column, options, workspace, context);
                        };
                    },
                    file::add);
        }
    }

    /// Cuts rows until each part is one row or has few enough bytes.
    private Stream<Group> halve(Table rows) {
        long bytes = RowSizes.of(rows);
        long half = rows.rows() / 2;
        return bytes <= mostBytes || half == 0
                ? Stream.of(new Group(rows, bytes))
                : Stream.concat(halve(rows.slice(0, half)), halve(rows.slice(half, rows.rows())));
    }
}
