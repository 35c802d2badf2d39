package io.broadhead.engine.column;

import io.broadhead.engine.device.Target;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.schedule.Context;
import io.broadhead.engine.schedule.Job;
import io.broadhead.expr.ColumnLiteral;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Scalar;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// An immutable column: a type and its chunks, none of them empty.
///
/// Any chunk of strings may be dictionary-encoded, and every chunk of a dictionary type is.
///
/// A GPU may hold a copy of it. A column that a GPU made fetches its chunks from there when they are first needed,
/// which they are for anything but its type and length.
public final class Column {
    private static final int FEWEST_ROWS_TO_SHARE = 1 << 18;

    /// The rows in the host's memory.
    private static final class Rows {
        final List<Chunk> chunks;
        final long[] starts;
        final AtomicReferenceArray<@Nullable Bounds> bounds;

        Rows(List<Chunk> all) {
            chunks = all.size() == 1 && all.getFirst().length() > 0
                    ? List.of(all.getFirst())
                    : all.stream().filter(chunk -> chunk.length() > 0).toList();
            bounds = new AtomicReferenceArray<>(chunks.size());
            starts = new long[chunks.size() + 1];
            for (int i = 0; i < chunks.size(); i++) {
                starts[i + 1] = starts[i] + chunks.get(i).length();
            }
        }
    }

    private final DataType type;
    private final long length;

    /// Null if the device made the column. Being final, it is safe however the column reaches another thread.
    private final @Nullable Rows given;

    private volatile @Nullable Rows fetched;
    private volatile @Nullable Function<Context, Column> fetcher;
    private volatile @Nullable Target device;

    public Column(DataType type, List<Chunk> chunks) {
        this.type = type;
        this.given = new Rows(chunks);
        this.length = given.starts[given.chunks.size()];
    }

    /// A column whose rows are only on a device so far.
    ///
    /// @param fetcher gives them in the host's memory. It is called until it has done so once
    public Column(DataType type, long length, Function<Context, Column> fetcher) {
        this.type = type;
        this.length = length;
        this.given = null;
        this.fetcher = fetcher;
    }

    /// Fills rows from `start` on into a vector.
    public interface Filler {
        void fill(Vec out, long start, int count);
    }

    /// A column whose rows are supplied batch by batch.
    public static Column generate(DataType type, long length, Filler filler) {
        try (MemoryBudget memory = MemoryBudget.byDefault()) {
            ColumnBuilder builder = new ColumnBuilder(type, memory, length);
            Vec batch = new Vec(type, (int) Math.min(length, Batch.MAX_ROWS));
            for (long start = 0; start < length; start += Batch.MAX_ROWS) {
                int count = (int) Math.min(Batch.MAX_ROWS, length - start);
                batch.clearText();
                filler.fill(batch, start, count);
                builder.append(batch, count);
            }
            return builder.finish();
        }
    }

    /// A column of Java values, each of which `Scalar.of` must accept for the type.
    public static Column ofBoxed(DataType type, long length, LongFunction<@Nullable Object> values) {
        return generate(type, length, (out, start, count) -> {
            for (int i = 0; i < count; i++) {
                out.set(i, Scalar.of(type, values.apply(start + i)).value());
            }
        });
    }

    /// The i64 values from 0 up to `length`.
    public static Column rowNumbers(long length) {
        return generate(DataType.INT64, length, (out, start, _) -> Arrays.setAll(out.longs(), row -> start + row));
    }

    public static Column of(ColumnLiteral literal) {
        return literal.storage() instanceof Column column
                ? column
                : ofBoxed(literal.dtype(), literal.length(), literal::get);
    }

    /// The rows of each part in turn, sharing their buffers.
    public static Column concat(DataType type, List<Column> parts) {
        List<Chunk> all = new ArrayList<>();
        parts.forEach(part -> all.addAll(part.chunks()));
        return new Column(type, all);
    }

    public DataType type() {
        return type;
    }

    public List<Chunk> chunks() {
        return rows().chunks;
    }

    public long length() {
        return length;
    }

    /// Whether that GPU can read it now with no transfer.
    public boolean isOn(Target target) {
        return device == target;
    }

    /// Whether the host would have to fetch it.
    public boolean isOnlyOnDevice() {
        return given == null && fetched == null;
    }

    /// Notes the GPU that now holds it, or null once that has let go.
    public void setDevice(@Nullable Target holder) {
        device = holder;
    }

    /// Brings the rows to the host as part of a query, unless they are there.
    ///
    /// @throws DeviceException if the device has failed
    public void fetch(Context context) {
        if (isOnlyOnDevice()) {
            var _ = fetchOnce(context);
        }
    }

    private Rows rows() {
        return given != null ? given : fetchedRows();
    }

    private Rows fetchedRows() {
        if (fetched instanceof Rows rows) {
            return rows;
        }
        // Reading a column is no query, so an interrupt does not stop it.
        boolean interrupted = Thread.interrupted();
        try (MemoryBudget memory = MemoryBudget.byDefault()) {
            return fetchOnce(Context.alone(memory));
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private synchronized Rows fetchOnce(Context context) {
        if (fetcher instanceof Function<Context, Column> pending) {
            fetched = pending.apply(context).rows();
            fetcher = null;
        }
        return Objects.requireNonNull(fetched);
    }

    public long nullCount() {
        long nulls = 0;
        for (Chunk chunk : chunks()) {
            nulls += chunk.nullCount();
        }
        return nulls;
    }

    /// The position of a chunk's first row.
    public long start(int chunk) {
        return rows().starts[chunk];
    }

    /// The index of the chunk that holds a row.
    public int chunkOf(long row) {
        int found = Arrays.binarySearch(rows().starts, row);
        return found >= 0 ? found : -found - 2;
    }

    /// A row, boxed as `Scalar` describes.
    public @Nullable Object get(long row) {
        int chunk = chunkOf(Objects.checkIndex(row, length()));
        return chunks().get(chunk)
                .load((int) (row - start(chunk)), null, 1, new Vec(type, 1))
                .get(0);
    }

    /// Up to `count` rows from `offset`, sharing this column's buffers.
    public Column slice(long offset, long count) {
        if (offset == 0 && count >= length()) {
            return this;
        }
        long end = offset + Math.min(count, length() - offset);
        List<Chunk> chunks = chunks();
        long[] starts = rows().starts;
        List<Chunk> kept = new ArrayList<>();
        for (int i = 0; i < chunks.size(); i++) {
            long from = Math.max(offset, starts[i]);
            long to = Math.min(end, starts[i + 1]);
            if (from < to) {
                kept.add(chunks.get(i).slice((int) (from - starts[i]), (int) (to - from)));
            }
        }
        return new Column(type, kept);
    }

    /// The same rows in buffers that hold nothing else.
    public Column copy(MemoryBudget memory) {
        ColumnBuilder copy = ColumnBuilder.copying(type, memory, length);
        forEachBatch(copy::append);
        return copy.finish();
    }

    /// Passes every row to `reader`, in order, in vectors that are valid only during the call.
    public void forEachBatch(ObjIntConsumer<Vec> reader) {
        Vec batch = new Vec(type, (int) Math.min(length(), Batch.MAX_ROWS));
        for (Chunk chunk : chunks()) {
            for (int start = 0; start < chunk.length(); start += Batch.MAX_ROWS) {
                int count = Math.min(Batch.MAX_ROWS, chunk.length() - start);
                reader.accept(chunk.load(start, null, count, batch), count);
            }
        }
    }

    /// All rows in one chunk, from which any can be gathered.
    ///
    /// @throws LimitException if there are more than [ColumnBuilder#MOST_CHUNK_ROWS]
    public Chunk contiguous(MemoryBudget memory) {
        return Concatenation.of(
                type,
                chunks(),
                memory,
                (count, task) -> IntStream.range(0, count).forEach(task));
    }

    /// The same, on all of the context's threads if there are enough rows.
    public Chunk contiguous(Context context) {
        return Concatenation.of(type, chunks(), context.memory(), tasks(context));
    }

    private Concatenation.Tasks tasks(Context context) {
        Context sized = length() < FEWEST_ROWS_TO_SHARE ? context.onOneThread() : context;
        return (count, task) -> new Job(sized, count).run(() -> task);
    }

    /// For a dictionary type, the same values with one dictionary for all rows, so that what an operator learns of a
    /// code holds throughout. Dictionaries with more entries than there are rows are left as they are.
    public Column withOneCodebook(Context context) {
        List<Codebook> codebooks = type instanceof DataType.Dictionary ? codebooks() : List.of();
        boolean pays = codebooks.size() > 1
                && length() <= ColumnBuilder.MOST_CHUNK_ROWS
                && codebooks.stream().mapToLong(Codebook::size).sum() <= length();
        return pays ? new Column(type, List.of(Concatenation.merged(this, context.memory(), tasks(context)))) : this;
    }

    /// The least and greatest word of a chunk, which is found once.
    public Bounds bounds(int index) {
        AtomicReferenceArray<@Nullable Bounds> bounds = rows().bounds;
        Bounds known = bounds.get(index);
        if (known == null) {
            known = Bounds.of(type, chunks().get(index));
            bounds.set(index, known);
        }
        return known;
    }

    /// The same of all chunks, of which there must be one.
    public Bounds bounds(Context context) {
        tasks(context).run(chunks().size(), this::bounds);
        long least = Long.MAX_VALUE;
        long greatest = Long.MIN_VALUE;
        for (int i = 0; i < chunks().size(); i++) {
            least = Math.min(least, bounds(i).least());
            greatest = Math.max(greatest, bounds(i).greatest());
        }
        return new Bounds(least, greatest);
    }

    /// The distinct dictionaries of its chunks.
    public List<Codebook> codebooks() {
        return chunks().stream()
                .map(Chunk::codebook)
                .filter(Objects::nonNull)
                .distinct()
                .toList();
    }
}
