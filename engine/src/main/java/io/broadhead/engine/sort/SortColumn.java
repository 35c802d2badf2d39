package io.broadhead.engine.sort;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Bitmaps;
import io.broadhead.engine.column.Chunk;
import io.broadhead.engine.column.Codebook;
import io.broadhead.engine.column.ColumnBuilder;
import io.broadhead.engine.column.Layout;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.partition.Stripe;
import io.broadhead.engine.schedule.Context;
import io.broadhead.expr.DataType;
import io.broadhead.expr.SortOrder;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.stream.IntStream;

/// One key of a sort: its values, and the words that they become.
record SortColumn(SortWords words, Chunk values) {
    /// Encoded strings become the ranks of their codes, unless the dictionary is the larger thing to sort.
    static SortColumn of(DataType type, SortOrder order, Chunk values, Context context) {
        Codebook strings = values.codebook();
        if (strings == null
                || Layout.of(type) != Layout.VIEW
                || strings.size() == 0
                || strings.size() > values.length() / 2) {
            return new SortColumn(new SortWords(type, order), values);
        }
        Chunk ranks = new Chunk(
                values.offset(),
                values.length(),
                values.validity(),
                values.values(),
                List.of(),
                ranks(strings, context));
        return new SortColumn(new SortWords(DataType.INT32, order), ranks);
    }

    private static Codebook ranks(Codebook strings, Context context) {
        int size = strings.size();
        context.memory().reserve((2L * Integer.BYTES + 1) * size);
        ColumnBuilder entries = new ColumnBuilder(DataType.STRING, context.memory(), size);
        entries.append(strings.values(), size);
        SortColumn key = new SortColumn(
                new SortWords(DataType.STRING, SortOrder.ASCENDING),
                entries.finish().chunks().getFirst());
        int[] codes = IntStream.range(0, size).toArray();
        boolean[] ties = new boolean[size];
        new Permutation(List.of(key), codes, ties, size, context).sort(new int[] {0, size});
        Vec ranks = new Vec(DataType.INT32, size);
        for (int position = 0, rank = -1; position < size; position++) {
            rank += ties[position] ? 0 : 1;
            ranks.ints()[codes[position]] = rank;
        }
        return new Codebook(ranks, size);
    }

    /// Fills `order` with the null rows at their end of it, and gives the positions of the others. It starts as every
    /// row's own index, and both kinds stay in that order.
    Stripe setNullsAside(int[] order) {
        int nulls = (int) values.nullCount();
        int first = words.order().nullsFirst() ? nulls : 0;
        if (values.validity() instanceof MemorySegment bits && nulls > 0) {
            byte[] marks = new byte[Batch.MAX_ROWS];
            int nextValue = first;
            int nextNull = first > 0 ? 0 : order.length - nulls;
            for (int start = 0; start < order.length; start += marks.length) {
                int count = Math.min(marks.length, order.length - start);
                Bitmaps.unpack(bits, (long) values.offset() + start, null, count, marks);
                for (int i = 0; i < count; i++) {
                    order[nextNull + ((nextValue - nextNull) & -marks[i])] = start + i;
                    nextValue += marks[i];
                    nextNull += 1 - marks[i];
                }
            }
        }
        return new Stripe(first, first + order.length - nulls);
    }

    SortColumn withoutNulls() {
        return new SortColumn(
                words,
                new Chunk(values.offset(), values.length(), null, values.values(), values.text(), values.codebook()));
    }

    int firstDepth() {
        return values.validity() == null ? 0 : SortWords.NULLS;
    }

    boolean isText() {
        return Layout.of(words.type()) == Layout.VIEW;
    }

    /// Loads the first `count` of some rows, in one copy if they are neighbours.
    Vec load(int[] rows, int count, Vec out) {
        int neighbours = 1;
        while (neighbours < count && rows[neighbours] == rows[0] + neighbours) {
            neighbours++;
        }
        return neighbours == count ? values.load(rows[0], null, count, out) : values.load(0, rows, count, out);
    }
}
