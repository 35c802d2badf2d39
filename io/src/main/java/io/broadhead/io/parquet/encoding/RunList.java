package io.broadhead.io.parquet.encoding;

import io.broadhead.engine.page.RunTable;
import io.broadhead.io.bytes.ByteCursor;
import io.broadhead.io.bytes.Unreadable;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/// The runs that have been found in some bytes of a page, in the words of a [RunTable].
public final class RunList {
    /// Far more than a page of the usual size has. It bounds what a page can take of the heap.
    private static final int MOST_RUNS = 1 << 21;

    private final ByteCursor page;
    private final int start;
    private int size;
    private int[] words = new int[RunTable.RUN_WORDS];
    private int count;

    /// Runs of the bytes from the cursor's position on.
    RunList(ByteCursor page) {
        this.page = page;
        this.start = page.position();
    }

    /// Adds the run that starts with the number at index `first`, once the cursor has passed it.
    ///
    /// @param offset where its bytes start in the cursor's array
    void add(int first, int offset, int width, long base) {
        int at = RunTable.RUN_WORDS * count++;
        if (at == words.length) {
            if (count > MOST_RUNS) {
                throw Unreadable.unsupported("a page with too many runs for a GPU");
            }
            words = Arrays.copyOf(words, 2 * at);
        }
        words[at] = first;
        words[at + 1] = offset - start;
        words[at + 2] = width;
        words[at + 3] = (int) base;
        words[at + 4] = (int) (base >>> Integer.SIZE);
        size = width > 0 ? page.position() - start : size;
    }

    public int count() {
        return count;
    }

    /// The bytes that hold the runs' numbers.
    public MemorySegment bytes() {
        return MemorySegment.ofArray(page.array()).asSlice(start, size);
    }

    public MemorySegment table() {
        return MemorySegment.ofArray(words).asSlice(0, (long) Integer.BYTES * RunTable.RUN_WORDS * count);
    }
}
