package io.broadhead.gpu.table;

import io.broadhead.engine.column.Bitmaps;
import io.broadhead.engine.column.Chunk;
import io.broadhead.engine.column.Codebook;
import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.ColumnBuilder;
import io.broadhead.engine.column.Layout;
import io.broadhead.engine.memory.Block;
import io.broadhead.expr.DataType;
import io.broadhead.gpu.runtime.Buffer;
import io.broadhead.gpu.runtime.Work;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// Reads a column that lies in one place into the host's memory.
final class Fetch {
    private final Work work;

    Fetch(Work work) {
        this.work = work;
    }

    Column column(DataType type, Stored stored, int rows) {
        if (rows == 0) {
            return new Column(type, List.of());
        }
        MemorySegment values = read(stored.values(), stored.rowLayout().bytes(rows));
        MemorySegment bits = stored.validity().isPresent() ? read(stored.validity(), Layout.BIT.bytes(rows)) : null;
        MemorySegment validity = bits == null || Bitmaps.count(bits, 0, rows) == rows ? null : bits;
        if (stored.dictionary() instanceof Dictionary dictionary) {
            Codebook codebook = dictionary.host() != null
                    ? dictionary.host()
                    : Codebook.of(column(type.decoded(), stored.entriesAsColumn(), dictionary.size()));
            return new Column(type, List.of(new Chunk(0, rows, validity, values, List.of(), codebook)));
        }
        Map<Text, MemorySegment> fetched = new HashMap<>();
        List<MemorySegment> texts = stored.texts().stream()
                .map(text -> text.host() != null
                        ? text.host()
                        : fetched.computeIfAbsent(text, _ -> read(text.bytes(), text.size())))
                .toList();
        List<Chunk> plain = List.of(new Chunk(0, rows, validity, values, texts, null));
        if (!(type instanceof DataType.Dictionary)) {
            return new Column(type, plain);
        }
        // No dictionary was sent, as for the nulls that a join picks from a column of no rows.
        ColumnBuilder encoded = new ColumnBuilder(type, work.context().memory(), rows);
        new Column(type.decoded(), plain).forEachBatch(encoded::append);
        return encoded.finish();
    }

    private MemorySegment read(Buffer buffer, long bytes) {
        Block block = work.context().memory().allocate(bytes);
        work.read(buffer, block.segment().asSlice(0, bytes));
        return block.share(bytes);
    }
}
