package io.broadhead.gpu.table;

import io.broadhead.engine.column.Chunk;
import io.broadhead.engine.column.Codebook;
import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.ColumnBuilder;
import io.broadhead.engine.column.Layout;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.expr.scalar.Words;
import io.broadhead.gpu.runtime.Buffer;
import io.broadhead.gpu.runtime.Work;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/// A column of the host's, which goes to the device only if a kernel reads it.
final class HostColumn implements Storage {
    private final Work work;
    private final Column column;
    private @Nullable Stored sent;

    HostColumn(Work work, Column column) {
        this.work = work;
        this.column = column;
    }

    Column column() {
        return column;
    }

    @Override
    public Stored stored() {
        if (sent == null) {
            sent = send(column.contiguous(work.context()));
        }
        return sent;
    }

    @Override
    public void writeTo(Words words) {
        words.late(this::stored);
    }

    private Stored send(Chunk chunk) {
        Layout layout = Layout.of(column.type());
        Codebook codebook = chunk.codebook();
        Chunk plain = codebook == null ? chunk : entries(codebook);
        return new Stored(
                layout,
                rows(chunk.values(), codebook == null ? layout : Layout.INT, chunk),
                chunk.validity() == null ? Buffer.NONE : rows(chunk.validity(), Layout.BIT, chunk),
                chunk.offset() % Byte.SIZE,
                codebook == null ? null : new Dictionary(rows(plain.values(), layout, plain), codebook),
                plain.text().stream().map(text -> Text.of(work, text)).toList());
    }

    private Chunk entries(Codebook codebook) {
        MemoryBudget memory = work.context().memory();
        ColumnBuilder entries = new ColumnBuilder(codebook.values().type(), memory, codebook.size());
        entries.append(codebook.values(), codebook.size());
        return entries.finish().contiguous(memory);
    }

    /// The bytes that hold a chunk's rows.
    private Buffer rows(MemorySegment buffer, Layout layout, Chunk chunk) {
        int before = layout == Layout.BIT ? chunk.offset() % Byte.SIZE : 0;
        return work.wrap(
                buffer.asSlice(layout.bytes(chunk.offset() - before), layout.bytes((long) before + chunk.length())));
    }
}
