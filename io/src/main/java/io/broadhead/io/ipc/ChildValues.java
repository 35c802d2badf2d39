package io.broadhead.io.ipc;

import static java.util.Objects.requireNonNull;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.ByteRanges;
import io.broadhead.engine.column.ElementCursor;
import io.broadhead.engine.column.Vec;
import io.broadhead.expr.DataType;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Takes vectors of one type apart into what the children of its Arrow array hold.
final class ChildValues {
    /// Takes some values of a child.
    interface Reader {
        void read(int child, Vec values, int count);
    }

    private final Storage storage;
    private final @Nullable ElementCursor cursor;
    private final List<Vec> scratch;

    ChildValues(DataType type) {
        this.storage = Storage.of(type);
        List<DataType> children = Storage.children(type).dtypes();
        this.cursor = storage instanceof Storage.Lists || storage instanceof Storage.FixedLists
                ? new ElementCursor(children.getFirst())
                : null;
        this.scratch = children.stream().map(child -> new Vec(child, 1)).toList();
    }

    /// Passes on the values of each child. Run ends count from the vector's first row.
    void forEach(Vec values, int count, Reader reader) {
        switch (storage) {
            case Storage.Lists _ -> elements(values, null, count, reader);
            case Storage.FixedLists(int size) -> paddedElements(values, count, size, reader);
            case Storage.Structs _ ->
                IntStream.range(0, scratch.size()).forEach(i -> reader.read(i, values.field(i), count));
            case Storage.Unions(DataType.UnionOf union) -> variants(values, count, union.dense(), reader);
            case Storage.Runs _ -> runs(values, count, reader);
            default -> {}
        }
    }

    private void elements(Vec lists, int @Nullable [] rows, int count, Reader reader) {
        ElementCursor walk = requireNonNull(cursor);
        for (walk.start(lists, rows, count); walk.next(); ) {
            reader.read(0, walk.values(), walk.size());
        }
    }

    /// A null list of a fixed size still has its elements, which are null.
    private void paddedElements(Vec lists, int count, int size, Reader reader) {
        Vec nulls = scratch.getFirst();
        for (int start = 0, end; start < count; start = end + 1) {
            for (end = start; end < count && !lists.isNull(end); ) {
                end++;
            }
            elements(lists, IntStream.range(start, end).toArray(), end - start, reader);
            for (int left = end < count ? size : 0; left > 0; left -= Batch.MAX_ROWS) {
                int padding = Math.min(left, Batch.MAX_ROWS);
                nulls.ensureCapacity(padding);
                IntStream.range(0, padding).forEach(nulls::setNull);
                reader.read(0, nulls, padding);
            }
        }
    }

    /// A null union is a null of the first variant.
    private void variants(Vec unions, int count, boolean dense, Reader reader) {
        int[] chosen = unions.field(0).ints();
        for (int i = 0; i < scratch.size(); i++) {
            int variant = i;
            pick(
                    variant,
                    unions.field(1 + variant),
                    IntStream.range(0, count)
                            .filter(row -> !dense || chosen[row] == variant)
                            .toArray(),
                    reader);
        }
    }

    private void runs(Vec values, int count, Reader reader) {
        int[] lasts = IntStream.range(0, count)
                .filter(row -> row == count - 1 || !same(values, row, row + 1))
                .toArray();
        Vec ends = scratch.getFirst();
        ends.ensureCapacity(lasts.length);
        for (int run = 0; run < lasts.length; run++) {
            ends.setWords(run, lasts[run] + 1L, 0);
        }
        reader.read(0, ends, lasts.length);
        pick(1, values, lasts, reader);
    }

    private void pick(int child, Vec values, int[] rows, Reader reader) {
        Vec picked = scratch.get(child);
        picked.ensureCapacity(rows.length);
        reader.read(child, picked.gather(values, rows, rows.length), rows.length);
    }

    /// Whether two rows have the same bits. Lists count as the same only where they share their elements.
    private static boolean same(Vec values, int a, int b) {
        if (values.isNull(a) || values.isNull(b)) {
            return values.isNull(a) == values.isNull(b);
        }
        return switch (values.layout()) {
            case BIT, BYTE, SHORT, INT, LONG, LIST -> values.word(a) == values.word(b);
            case WIDE -> values.word(a) == values.word(b) && values.highs()[a] == values.highs()[b];
            case VIEW -> ByteRanges.compare(values.bytes(), values.spanAt(a), values.bytes(), values.spanAt(b)) == 0;
            case STRUCT -> IntStream.range(0, values.fieldCount()).allMatch(i -> same(values.field(i), a, b));
        };
    }
}
