package io.broadhead.io.ipc;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Codebook;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.schedule.Context;
import io.broadhead.expr.Schema;
import io.broadhead.io.format.TableWriter;
import io.broadhead.io.rows.Slices;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/// Writes a table as Arrow IPC. The columns of a few record batches at a time are encoded side by side.
///
/// A stream replaces its dictionaries for each piece of the table. A file cannot, and so gets them at its end, where
/// its footer finds them. Neither has deltas, which Polars does not read.
final class IpcWriter implements TableWriter {
    private static final int TASKS_PER_THREAD = 4;

    private final Schema schema;
    private final IpcFormat format;
    private final MessageWriter messages;
    private final Context context;
    private final MemoryBudget memory;
    private final int batchRows;
    private final List<Table> held = new ArrayList<>();
    private long heldRows;
    private long reserved;

    /// How each column is coded, and its encoder for each of the batches that are encoded at once. A dictionary takes
    /// its values in order, so with one there is only a single such batch.
    private List<Coding> codings;

    private final List<List<ColumnEncoder>> encoders = new ArrayList<>();
    private MemoryBudget dictionaries;

    IpcWriter(Schema schema, IpcFormat format, OutputStream out, Context context) throws IOException {
        this.schema = schema;
        this.format = format;
        this.context = context;
        this.memory = context.memory().child();
        this.dictionaries = memory.child();
        this.codings = newCodings();
        boolean shortRuns = fields().anyMatch(field -> field.storage() instanceof Storage.Runs runs
                && runs.type().ends().bits() == 16);
        this.batchRows = Math.min(format.batchRows(), shortRuns ? Short.MAX_VALUE : Integer.MAX_VALUE);
        this.messages = new MessageWriter(schema, format, out);
    }

    private List<Coding> newCodings() {
        return schema.names().stream()
                .map(name -> new Coding(name, schema.dtype(name), dictionaries))
                .toList();
    }

    private Stream<Coding> fields() {
        return codings.stream().flatMap(Coding::flattened);
    }

    private boolean hasDictionaries() {
        return fields().anyMatch(field -> field.storage() instanceof Storage.Coded);
    }

    @Override
    public void append(Table rows) throws IOException {
        held.add(rows);
        heldRows += rows.rows();
        if (heldRows >= batchRows) {
            writeHeld(heldRows - heldRows % batchRows);
        }
    }

    @Override
    public void finish() throws IOException {
        if (heldRows > 0) {
            writeHeld(heldRows);
        }
        if (!format.stream()) {
            writeDictionaries();
        }
        messages.finish();
    }

    private void writeHeld(long count) throws IOException {
        Table all = Table.concat(schema, held);
        held.clear();
        held.add(all.slice(count, all.rows()));
        heldRows -= count;
        Table rows = all.slice(0, count);
        if (format.stream() && hasDictionaries()) {
            replaceDictionaries(rows);
        }
        List<Table> batches = Slices.of(rows, batchRows);
        int together =
                hasDictionaries() ? 1 : Math.ceilDiv(TASKS_PER_THREAD * context.threads(), Math.max(1, schema.size()));
        for (int first = 0; first < batches.size(); first += together) {
            writeBatches(batches.subList(first, Math.min(batches.size(), first + together)));
        }
    }

    private void replaceDictionaries(Table rows) throws IOException {
        dictionaries.close();
        dictionaries = memory.child();
        codings = context.map(
                schema.size(),
                i -> Coding.of(schema.names().get(i), rows.columns().get(i), dictionaries));
        encoders.clear();
        writeDictionaries();
    }

    private void writeDictionaries() throws IOException {
        long id = 0;
        for (Coding.Dictionary dictionary :
                fields().map(Coding::dictionary).flatMap(Optional::stream).toList()) {
            Codebook entries = dictionary.entries();
            messages.writeDictionary(
                    id++,
                    entries.size(),
                    new ColumnEncoder(new Coding("", dictionary.type(), dictionaries), format.codec())
                            .encode(taker -> taker.accept(entries.values(), entries.size())));
        }
    }

    private void writeBatches(List<Table> batches) throws IOException {
        while (encoders.size() < batches.size()) {
            encoders.add((encoders.isEmpty() ? codings : newCodings())
                    .stream()
                            .map(coding -> new ColumnEncoder(coding, format.codec()))
                            .toList());
        }
        int width = schema.size();
        boolean small = batches.size() == 1 && batches.getFirst().rows() <= Batch.MAX_ROWS;
        var _ = (small ? context.onOneThread() : context)
                .map(
                        batches.size() * width,
                        task -> encoders.get(task / width)
                                .get(task % width)
                                .encode(batches.get(task / width).columns().get(task % width)::forEachBatch));
        long bytes = encoders.stream()
                .flatMap(List::stream)
                .mapToLong(ColumnEncoder::heapBytes)
                .sum();
        memory.reserve(Math.max(0, bytes - reserved));
        reserved = Math.max(reserved, bytes);
        for (int i = 0; i < batches.size(); i++) {
            messages.writeBatch(batches.get(i).rows(), encoders.get(i));
        }
    }

    @Override
    public void close() {
        memory.close();
    }
}
