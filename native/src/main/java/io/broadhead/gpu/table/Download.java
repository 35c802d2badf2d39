package io.broadhead.gpu.table;

import io.broadhead.engine.column.Bitmaps;
import io.broadhead.engine.column.Chunk;
import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.ColumnBuilder;
import io.broadhead.engine.column.Layout;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.memory.Block;
import io.broadhead.expr.DataType;
import io.broadhead.gpu.runtime.Buffer;
import io.broadhead.gpu.runtime.Count;
import io.broadhead.gpu.runtime.Work;
import java.lang.foreign.MemorySegment;
import java.util.IdentityHashMap;
import java.util.List;

/// Brings a table back to the host.
public final class Download {
    private final Work work;
    private final int rows;
    private final IdentityHashMap<Text, MemorySegment> texts = new IdentityHashMap<>();

    private Download(Work work, int rows) {
        this.work = work;
        this.rows = rows;
    }

    public static Table of(Work work, DeviceTable table) {
        Count count = work.tighten(table.rows());
        List<DeviceColumn> gathered = table.columns().stream()
                .map(column -> column.gathered(work, count))
                .toList();
        work.run();
        Download download = new Download(work, work.settle(count));
        return new Table(table.schema(), gathered.stream().map(download::column).toList(), download.rows);
    }

    private Column column(DeviceColumn column) {
        if (column.storage() instanceof HostColumn untouched) {
            return untouched.column();
        }
        Stored stored = column.stored();
        MemorySegment values = read(stored.values(), stored.rowLayout().bytes(rows));
        MemorySegment bits = stored.validity().isPresent() ? read(stored.validity(), Layout.BIT.bytes(rows)) : null;
        MemorySegment validity = bits == null || Bitmaps.count(bits, 0, rows) == rows ? null : bits;
        DataType type = column.type();
        if (stored.dictionary() instanceof Dictionary dictionary) {
            return new Column(type, List.of(new Chunk(0, rows, validity, values, List.of(), dictionary.host())));
        }
        List<MemorySegment> text = stored.texts().stream().map(this::text).toList();
        List<Chunk> plain = List.of(new Chunk(0, rows, validity, values, text, null));
        if (!(type instanceof DataType.Dictionary)) {
            return new Column(type, plain);
        }
        ColumnBuilder encoded = new ColumnBuilder(type, work.context().memory(), rows);
        new Column(type.decoded(), plain).forEachBatch(encoded::append);
        return encoded.finish();
    }

    private MemorySegment text(Text text) {
        return text.host() != null ? text.host() : texts.computeIfAbsent(text, _ -> read(text.bytes(), text.size()));
    }

    private MemorySegment read(Buffer buffer, long bytes) {
        Block block = work.context().memory().allocate(bytes);
        work.read(buffer, block.segment().asSlice(0, bytes));
        return block.share(bytes);
    }
}
