package io.broadhead.io.bytes;

import io.broadhead.engine.memory.Block;
import io.broadhead.engine.memory.MemoryBudget;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/// One thread's reads of some ranges of a file, in few requests. Short ranges that lie close together are fetched at
/// once. In a long one, a read that follows on from the last fetches twice as far ahead, and any other fetches little
/// more than it was asked for.
public final class RangeReader {
    /// Enough for the header that follows a page.
    private static final int LEAST_AHEAD = 1 << 10;

    private static final int LOCAL_GAP = 1 << 10;
    private static final int LOCAL_FETCH = 64 << 10;
    private static final int REMOTE_GAP = 32 << 10;
    private static final int REMOTE_FETCH = 8 << 20;

    /// What the windows onto long ranges of a remote file hold together.
    private static final int REMOTE_TOTAL = 64 << 20;

    private final InputFile file;
    private final MemoryBudget memory;
    private final int mostGap;
    private final int mostFetch;
    private final List<Window> open = new ArrayList<>();
    private Block staging;
    private long fetched;

    public RangeReader(InputFile file, MemoryBudget memory) {
        this.file = file;
        this.memory = memory;
        this.mostGap = file.isLocal() ? LOCAL_GAP : REMOTE_GAP;
        this.mostFetch = file.isLocal() ? LOCAL_FETCH : REMOTE_FETCH;
        this.staging = memory.allocate(0);
    }

    /// Closes the earlier windows, and gives one for each range. Nothing is fetched until it is read.
    ///
    /// @param inFull whether all of each range is likely to be read
    public List<Window> open(List<ByteRange> ranges, boolean inFull) {
        open.forEach(window -> window.held.close());
        open.clear();
        int reach = Math.clamp(REMOTE_TOTAL / Math.max(1, ranges.size()), LOCAL_FETCH, mostFetch);
        Window[] windows = new Window[ranges.size()];
        IntStream.range(0, windows.length)
                .boxed()
                .sorted(Comparator.comparingLong(i -> ranges.get(i).start()))
                .forEachOrdered(i -> windows[i] = place(ranges.get(i), inFull, reach));
        return List.of(windows);
    }

    /// As [#open], for scattered reads anywhere in the file.
    public Window openAll() {
        return open(List.of(new ByteRange(0, file.size())), false).getFirst();
    }

    private Window place(ByteRange range, boolean inFull, int reach) {
        boolean atOnce = inFull && range.length() <= reach;
        if (atOnce && !open.isEmpty() && open.getLast().takesIn(range)) {
            return open.getLast();
        }
        open.add(new Window(range, atOnce, reach));
        return open.getLast();
    }

    /// How many bytes have come from the file.
    public long fetched() {
        return fetched;
    }

    private Block withRoom(Block block, long size, long kept) {
        return block.segment().byteSize() >= size ? block : block.resize(size, kept);
    }

    /// The part of a range that was last fetched.
    public final class Window {
        private final boolean atOnce;
        private final int reach;
        private ByteRange range;
        private Block held = memory.allocate(0);
        private long from;
        private long to;

        private Window(ByteRange range, boolean atOnce, int reach) {
            this.range = range;
            this.atOnce = atOnce;
            this.reach = reach;
        }

        private boolean takesIn(ByteRange next) {
            boolean takes = atOnce && next.start() - range.end() <= mostGap && next.end() - range.start() <= mostFetch;
            if (takes) {
                range = new ByteRange(range.start(), Math.max(range.end(), next.end()));
            }
            return takes;
        }

        /// Some bytes of the range, which are valid until the next read through any of the reader's windows.
        public MemorySegment read(long offset, int length) {
            file.checkRange(offset, length);
            Unreadable.check(
                    offset >= range.start() && length <= range.end() - offset, "a part lies outside its bounds");
            if (offset < from || offset + length > to) {
                if (atOnce) {
                    hold(range.start(), range.length());
                } else if (length > reach) {
                    // One buffer for all long reads stays in the cache.
                    staging = withRoom(staging, length, 0);
                    fill(offset, staging.segment().asSlice(0, length));
                    return staging.segment().asSlice(0, length);
                } else {
                    long ahead = offset >= from && offset <= to + mostGap ? Math.min(reach, 2 * (to - from)) : 0;
                    hold(offset, Math.min(range.end() - offset, Math.max(length + LEAST_AHEAD, ahead)));
                }
            }
            return held.segment().asSlice(offset - from, length);
        }

        private void hold(long offset, long length) {
            long present = Math.min(length, file.size() - offset);
            held = withRoom(held, present, to - from);
            fill(offset, held.segment().asSlice(0, present));
            from = offset;
            to = offset + present;
        }

        /// Takes what it can from the bytes in hand.
        private void fill(long offset, MemorySegment target) {
            long had = offset >= from && offset < to ? to - offset : 0;
            if (had > 0) {
                MemorySegment.copy(held.segment(), offset - from, target, 0, had);
            }
            file.read(offset + had, target.asSlice(had));
            fetched += target.byteSize() - had;
        }
    }
}
