package io.broadhead.io.parquet.column;

import io.broadhead.engine.column.Batch;
import io.broadhead.io.bytes.Unreadable;
import io.broadhead.io.parquet.encoding.HybridEncoder;
import io.broadhead.io.parquet.page.DataPage;
import io.broadhead.io.parquet.schema.Levels;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// The levels of one leaf, decoded and checked a block at a time. A block never crosses the end of a page.
final class LevelStream {
    final int[] repetitions = new int[Batch.MAX_ROWS];
    final int[] definitions = new int[Batch.MAX_ROWS];

    private final Levels levels;

    /// For each repetition level, the definition level at which the list that it continues has an element.
    private final int[] continuable;

    private @Nullable DataPage page;
    private int decoded;
    private int lastDefinition;

    LevelStream(Levels levels) {
        this.levels = levels;
        this.continuable = new int[1 << HybridEncoder.widthOf(levels.repetition())];
        Arrays.setAll(
                continuable,
                level -> level == 0
                        ? 0
                        : level <= levels.repetition() ? levels.elements().get(level - 1) : Integer.MAX_VALUE);
    }

    /// Starts on a page. `afresh` says that the page before it was not read.
    void enter(@Nullable DataPage next, boolean afresh) {
        page = next;
        decoded = 0;
        lastDefinition = afresh ? 0 : lastDefinition;
    }

    /// Decodes the page's next block, and gives its size, which is 0 at the page's end.
    int nextBlock() {
        if (page == null || decoded == page.entries()) {
            return 0;
        }
        int size = Math.min(Batch.MAX_ROWS, page.entries() - decoded);
        if (levels.definition() > 0) {
            page.definitions().read(decoded, null, size, definitions);
        }
        if (levels.isRepeated()) {
            page.repetitions().read(decoded, null, size, repetitions);
        }
        decoded += size;
        check(size);
        return size;
    }

    /// An entry may continue only a list in which it and the entry before it are elements.
    private void check(int size) {
        int most = levels.definition();
        int before = lastDefinition;
        int signs = 0;
        for (int i = 0; i < size; i++) {
            int definition = definitions[i];
            int least = continuable[repetitions[i]];
            signs |= (most - definition) | (definition - least) | (before - least);
            before = definition;
        }
        lastDefinition = before;
        Unreadable.check(signs >= 0, "a page has impossible levels");
    }
}
