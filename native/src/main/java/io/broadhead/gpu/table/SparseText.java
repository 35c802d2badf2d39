package io.broadhead.gpu.table;

import io.broadhead.engine.column.Layout;
import io.broadhead.expr.DataType;
import io.broadhead.gpu.runtime.Count;
import io.broadhead.gpu.runtime.Work;
import java.util.List;

/// Gives a few strings a text of their own, so that they neither keep a large one alive nor have it all downloaded.
final class SparseText {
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
            LongStrings measured = LongStrings.of(work, strings, rows);
            long used = measured.size(work);
            if (2 * used >= held || used > Integer.MAX_VALUE) {
                return stored;
            }
            Stored copy = strings.copy(work, rows);
            NewColumn to = new NewColumn(Layout.VIEW, copy.values(), copy.validity());
            Text text = measured.move(work, to, used, 0);
            return to.written(DataType.BINARY, List.of(text)).stored();
        });
    }
}
