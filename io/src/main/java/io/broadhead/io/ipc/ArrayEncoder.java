package io.broadhead.io.ipc;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import io.broadhead.engine.column.Bitmaps;
import io.broadhead.engine.column.Layout;
import io.broadhead.engine.column.Vec;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Refined;
import io.broadhead.expr.body.Texts;
import io.broadhead.io.bytes.ByteSink;
import io.broadhead.io.bytes.LittleEndian;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Collects vectors into the buffers of one Arrow array.
final class ArrayEncoder {
    private final Coding coding;
    private final Storage storage;
    private final List<ArrayEncoder> children;
    private final ByteSink validity = new ByteSink();
    private final ByteSink values = new ByteSink();

    /// The bytes of strings, the sizes of list views, or the offsets of dense unions.
    private final ByteSink extra = new ByteSink();

    private int rows;
    private int nulls;
    private int elements;

    ArrayEncoder(Coding coding) {
        this.coding = coding;
        this.storage = coding.storage();
        this.children = coding.parts().stream().map(ArrayEncoder::new).toList();
        clear();
    }

    /// Starts this array anew, but not those within it.
    void clear() {
        List.of(validity, values, extra).forEach(ByteSink::clear);
        rows = 0;
        nulls = 0;
        elements = 0;
        if (storage instanceof Storage.Offsets(int width)) {
            values.put(0, width);
        } else if (storage instanceof Storage.Lists(int width, boolean views) && !views) {
            values.put(0, width);
        }
    }

    void append(Vec source, int count) {
        Vec vec = coding.encode(source, count);
        putValidity(vec, count);
        switch (storage) {
            case Storage.Direct(DataType.Bool _) -> {
                byte[] marks = new byte[count];
                for (int i = 0; i < count; i++) {
                    marks[i] = (byte) vec.ints()[i];
                }
                values.putBits(rows, marks, count);
            }
            case Storage.Direct _ -> putIntegers(vec, count, vec.layout());
            case Storage.Coded coded -> putIntegers(vec, count, Layout.of(coded.indices()));
            case Storage.Packed packed ->
                IntStream.range(0, count).forEach(row -> PackedValues.write(packed, vec, row, values));
            case Storage.Offsets(int width) -> putOffsets(vec, count, width);
            case Storage.Views _ -> putViews(vec, count);
            case Storage.Lists lists -> putLists(vec, count, lists);
            case Storage.Unions(DataType.UnionOf union) -> putCodes(vec, count, union);
            case Storage.Nulls _, Storage.FixedLists _, Storage.Structs _, Storage.Runs _ -> {}
        }
        coding.children().forEach(vec, count, this::appendToChild);
        rows = Math.addExact(rows, count);
    }

    private void appendToChild(int child, Vec vec, int count) {
        if (child == 0 && storage instanceof Storage.Runs(Refined.RunEnds type)) {
            for (int run = 0; run < count; run++) {
                long end = rows + vec.word(run);
                if (end > type.ends().max()) {
                    throw coding.tooMany(end + " values in one batch", "run ends");
                }
                vec.setWords(run, end, 0);
            }
        }
        children.get(child).append(vec, count);
    }

    /// The bitmap is begun at the first null.
    private void putValidity(Vec vec, int count) {
        int added = vec.validity() instanceof byte[] marks ? count - Bitmaps.count(marks, count) : 0;
        if (nulls + added == 0) {
            return;
        }
        var _ = validity.claim(Layout.BIT.bytes((long) rows + count) - validity.size());
        MemorySegment bits = MemorySegment.ofArray(validity.array());
        if (nulls == 0) {
            bits.asSlice(0, validity.size()).fill((byte) 0);
            Bitmaps.set(bits, 0, rows);
        }
        if (vec.validity() instanceof byte[] marks) {
            Bitmaps.pack(marks, count, bits, rows);
        } else {
            Bitmaps.set(bits, rows, count);
        }
        nulls += added;
    }

    private void putIntegers(Vec vec, int count, Layout layout) {
        int width = (int) layout.bytes(1);
        if (layout == vec.layout() && (layout == Layout.INT || layout == Layout.LONG)) {
            int at = values.claim((long) count * width);
            MemorySegment.copy(
                    layout == Layout.INT ? vec.ints() : vec.longs(),
                    0,
                    MemorySegment.ofArray(values.array()),
                    layout == Layout.INT ? JAVA_INT_UNALIGNED : JAVA_LONG_UNALIGNED,
                    at,
                    count);
            return;
        }
        for (int row = 0; row < count; row++) {
            PackedValues.writeInteger(vec, row, width, values);
        }
    }

    private void putOffsets(Vec vec, int count, int width) {
        long[] spans = vec.withSpans(count).longs();
        long total = 0;
        for (int row = 0; row < count; row++) {
            total += Vec.length(spans[row]);
        }
        int end = extra.claim(total);
        int at = values.claim((long) count * width);
        byte[] source = vec.bytes();
        byte[] text = extra.array();
        byte[] offsets = values.array();
        for (int row = 0; row < count; row++) {
            end = Texts.copy(source, Vec.offset(spans[row]), Vec.length(spans[row]), text, end);
            LittleEndian.setLong(offsets, at + row * width, end);
        }
    }

    private void putViews(Vec vec, int count) {
        for (int row = 0; row < count; row++) {
            int offset = Vec.offset(vec.spanAt(row));
            int length = Vec.length(vec.spanAt(row));
            values.put(length, 4);
            if (length <= Layout.INLINE_BYTES) {
                values.put(vec.bytes(), offset, length);
                values.put(new byte[Layout.INLINE_BYTES], 0, Layout.INLINE_BYTES - length);
            } else {
                values.put(vec.bytes(), offset, 4);
                values.put(0, 4);
                values.put(extra.size(), 4);
                extra.put(vec.bytes(), offset, length);
            }
        }
    }

    private void putLists(Vec vec, int count, Storage.Lists lists) {
        for (int row = 0; row < count; row++) {
            int size = Vec.length(vec.longs()[row]);
            elements = Math.addExact(elements, size);
            values.put(lists.views() ? elements - size : elements, lists.width());
            if (lists.views()) {
                extra.put(size, lists.width());
            }
        }
    }

    private void putCodes(Vec vec, int count, DataType.UnionOf union) {
        int[] next = children.stream().mapToInt(ArrayEncoder::rows).toArray();
        for (int row = 0; row < count; row++) {
            int variant = vec.field(0).ints()[row];
            values.put(union.codes().get(variant), 1);
            if (union.dense()) {
                extra.put(next[variant]++, 4);
            }
        }
    }

    /// This array and all within it, in the order of a record batch.
    Stream<ArrayEncoder> flattened() {
        return Stream.concat(Stream.of(this), children.stream().flatMap(ArrayEncoder::flattened));
    }

    int rows() {
        return rows;
    }

    /// Unions and runs leave their nulls to their children.
    int nulls() {
        return storage.hasValidity() || storage instanceof Storage.Nulls ? nulls : 0;
    }

    /// Whether it has views, and one buffer into which they point.
    boolean hasViews() {
        return storage instanceof Storage.Views;
    }

    List<ByteSink> buffers() {
        List<ByteSink> all = storage.hasValidity() ? List.of(validity, values, extra) : List.of(values, extra);
        return hasViews() ? all : all.subList(0, storage.leastBytes(0).size());
    }
}
