package io.broadhead.gpu.table;

import io.broadhead.engine.column.Layout;
import io.broadhead.expr.DataType;
import io.broadhead.gpu.codegen.Shader;
import io.broadhead.gpu.primitive.PrefixSums;
import io.broadhead.gpu.runtime.Buffer;
import io.broadhead.gpu.runtime.Count;
import io.broadhead.gpu.runtime.Work;
import java.util.List;

/// Dispatches `sparse_text.h`, so that a few strings neither keep a large text alive nor have it all downloaded.
final class SparseText {
    private static final Shader KERNELS = Shader.file("sparse_text.h");

    /// So much text is kept whether or not it is used.
    static final long LEAST_WASTE = 16 << 10;

    private SparseText() {}

    /// The column itself, or one with text of its own if it uses less than half of what it points into.
    ///
    /// @param stored in one place
    static Stored compacted(Work work, Stored stored, Count rows) {
        Dictionary dictionary = stored.dictionary();
        if (dictionary == null) {
            return plain(work, stored, rows);
        }
        if (dictionary.host() != null) {
            return stored;
        }
        Stored entries = plain(work, stored.entriesAsColumn(), Count.of(dictionary.size()));
        return new Stored(
                stored.layout(),
                stored.values(),
                stored.validity(),
                stored.firstBit(),
                new Dictionary(entries.values(), dictionary.size(), null),
                entries.texts());
    }

    private static Stored plain(Work work, Stored stored, Count rows) {
        long held = stored.texts().stream().distinct().mapToLong(Text::size).sum();
        if (stored.layout() != Layout.VIEW || held <= LEAST_WASTE) {
            return stored;
        }
        return work.scoped(() -> {
            DeviceColumn strings = new DeviceColumn(DataType.BINARY, stored, null);
            Buffer starts = work.allocateInts(rows.most());
            work.dispatch(KERNELS.kernel("measure_long_strings"), rows.most(), strings, rows, starts);
            long used = PrefixSums.settled(work, starts, rows);
            if (2 * used >= held || used > Integer.MAX_VALUE) {
                return stored;
            }
            Text text = new Text(work.allocate(used), used, null);
            NewColumn to = NewColumn.of(work, Layout.VIEW, rows.most(), stored.hasValidity());
            work.dispatch(KERNELS.kernel("move_long_strings"), rows.most(), strings, rows, starts, text, to);
            return to.written(DataType.BINARY, List.of(text)).stored();
        });
    }
}
