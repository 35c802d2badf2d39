package io.broadhead.gpu.table;

import io.broadhead.engine.column.Chunk;
import io.broadhead.engine.column.Codebook;
import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.ColumnBuilder;
import io.broadhead.engine.column.Layout;
import io.broadhead.gpu.runtime.Buffer;
import io.broadhead.gpu.runtime.Work;
import java.lang.foreign.MemorySegment;
import java.util.List;

/// Makes a column of the host's readable by kernels. Nothing is copied on the host but dictionaries.
final class Upload {
    private final Work work;
    private final Column column;
    private final Layout layout;
    private final List<Chunk> chunks;

    private Upload(Work work, Column column) {
        this.work = work;
        this.column = column;
        this.layout = Layout.of(column.type());
        this.chunks = column.chunks();
    }

    static Stored of(Work work, Column column) {
        return column.length() == 0
                ? new Stored(Layout.of(column.type()), work.wrap(MemorySegment.NULL), Buffer.NONE, 0, null, List.of())
                : new Upload(work, column).send();
    }

    /// A dictionary's entries, as a column that lies in one place.
    static Stored entries(Work work, Codebook codebook) {
        ColumnBuilder entries =
                new ColumnBuilder(codebook.values().type(), work.context().memory(), codebook.size());
        entries.append(codebook.values(), codebook.size());
        return of(work, entries.finish());
    }

    private Stored send() {
        return new Upload(work, new Column(column.type(), List.of(column.contiguous(work.context())))).single();
    }

    private Stored single() {
        Chunk chunk = chunks.getFirst();
        Buffer values = work.wrap(rows(chunk.values(), chunk.codebook() == null ? layout : Layout.INT, chunk));
        Buffer validity = chunk.validity() == null ? Buffer.NONE : work.wrap(rows(chunk.validity(), Layout.BIT, chunk));
        int firstBit = chunk.offset() % Byte.SIZE;
        PartedColumn parts = new PartedColumn(layout);
        if (chunk.codebook() instanceof Codebook codebook) {
            new Dictionaries(work).addTo(parts, chunk.length(), codebook, values, validity, firstBit);
        } else {
            List<Text> texts =
                    chunk.text().stream().map(text -> Text.of(work, text)).toList();
            parts.add(chunk.length(), new Stored(layout, values, validity, firstBit, null, texts), Buffer.NONE);
        }
        return parts.finish(work);
    }

    /// The bytes that hold a chunk's rows.
    private static MemorySegment rows(MemorySegment buffer, Layout layout, Chunk chunk) {
        int before = layout == Layout.BIT ? chunk.offset() % Byte.SIZE : 0;
        return buffer.asSlice(layout.bytes(chunk.offset() - before), layout.bytes((long) before + chunk.length()));
    }
}
