package io.broadhead.gpu.operator;

import io.broadhead.engine.column.Bitmaps;
import io.broadhead.engine.column.Chunk;
import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.ColumnBuilder;
import io.broadhead.engine.column.Layout;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.memory.Block;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Schema;
import io.broadhead.gpu.codegen.StoredColumn;
import io.broadhead.gpu.runtime.Buffer;
import io.broadhead.gpu.runtime.Work;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/// The columns that kernels write for one piece, laid out as `outputs.h` expects.
final class Outputs {
    /// @param source the chunk whose rows it copies as they are stored, if any
    private record Place(DataType type, @Nullable Chunk source, Layout layout, long values, long validity) {}

    private final int rows;
    private final List<Place> places = new ArrayList<>();
    private final Buffer shape;
    private final Buffer results;

    Outputs(Work work, List<StoredColumn> columns, Piece piece, int rows) {
        this.rows = rows;
        LongStream.Builder words = LongStream.builder().add(rows);
        long size = 0;
        for (StoredColumn column : columns) {
            Chunk source = column.copyOf() == null ? null : piece.chunk(column.copyOf());
            Layout layout = source == null ? Layout.of(column.type()) : Piece.layout(source, column.type());
            Place place = new Place(column.type(), source, layout, size, size + Buffer.align(layout.bytes(rows)));
            places.add(place);
            words.add(place.values).add(place.validity);
            size = place.validity + Buffer.align(Layout.BIT.bytes(rows));
        }
        shape = work.upload(words.build().toArray());
        results = work.allocate(size);
    }

    Buffer shape() {
        return shape;
    }

    Buffer results() {
        return results;
    }

    /// Copies the columns out, once their kernels have run.
    Table read(Schema schema, Heap heap, MemoryBudget memory) {
        return new Table(
                schema, places.stream().map(place -> read(place, heap, memory)).toList(), rows);
    }

    private Column read(Place place, Heap heap, MemoryBudget memory) {
        MemorySegment values = read(place.values, place.layout.bytes(rows), memory);
        MemorySegment bits = read(place.validity, Layout.BIT.bytes(rows), memory);
        MemorySegment validity = Bitmaps.count(bits, 0, rows) == rows ? null : bits;
        Chunk source = place.source;
        if (source != null) {
            return new Column(
                    place.type, List.of(new Chunk(0, rows, validity, values, source.text(), source.codebook())));
        }
        List<MemorySegment> text = place.layout == Layout.VIEW ? heap.texts() : List.of();
        Column plain = new Column(place.type.decoded(), List.of(new Chunk(0, rows, validity, values, text, null)));
        if (!(place.type instanceof DataType.Dictionary)) {
            return plain;
        }
        ColumnBuilder encoded = new ColumnBuilder(place.type, memory, rows);
        plain.forEachBatch(encoded::append);
        return encoded.finish();
    }

    private MemorySegment read(long offset, long bytes, MemoryBudget memory) {
        Block block = memory.allocate(bytes);
        results.skip(offset).read(block.segment().asSlice(0, bytes));
        return block.share(bytes);
    }
}
