package io.broadhead.io.text;

import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.source.Scan;
import io.broadhead.expr.BroadheadException;
import io.broadhead.io.bytes.ByteSink;
import io.broadhead.io.bytes.InputFile;
import io.broadhead.io.bytes.Unreadable;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Cuts a text into blocks of whole records, one for each chunk of its bytes, in one pass and with no guess.
///
/// Threads read and mark their chunks side by side. Each then takes over, in turn, the unfinished record that the one
/// before has left, and finds its own last whole record. So the records are the same at every chunk size, and a thread
/// holds one block at a time.
public final class TextMorsels<R extends Records> implements AutoCloseable {
    private static final int MOST_RECORD_BYTES = 256 << 20;

    /// A chunk is read and marked in stripes that stay in the cache between the two.
    private static final int STRIPE_BYTES = 128 << 10;

    private static final int READ = 0;
    private static final int CUT = 1;
    private static final int COUNT = 2;

    private final TextInput input;
    private final TextChannel channel;
    private final long start;
    private final int chunkBytes;
    private final int count;
    /// Where a chunk lies in its block, which leaves room before it for the usual unfinished record.
    private final int lead;
    private final Function<MemoryBudget, R> newRecords;
    private final MemoryBudget memory;

    private final Turns turns = new Turns(COUNT + 1);
    private final AtomicInteger claimed = new AtomicInteger();
    private final Map<Integer, TextBlock<R>> ready = new ConcurrentHashMap<>();
    private final Queue<TextBlock<R>> spare = new ConcurrentLinkedQueue<>();

    // These belong to the thread whose turn it is.
    private final ByteSink unfinished = new ByteSink();
    private int mostUnfinished;
    private int retryAt;
    private boolean ended;
    private long rows;

    private TextMorsels(
            TextInput input, long start, int chunkBytes, Function<MemoryBudget, R> newRecords, MemoryBudget memory)
            throws IOException {
        this.input = input;
        this.channel = input.open();
        this.start = start;
        this.newRecords = newRecords;
        this.memory = memory.child();
        long size = Math.max(0, channel.size().orElse(Long.MAX_VALUE - 1) - start);
        this.chunkBytes = (int) Math.min(chunkBytes, size + 1);
        this.count = (int) Math.min(size / this.chunkBytes + 1, Integer.MAX_VALUE / 2);
        this.lead = TextBlock.MARGIN + roundUp(this.chunkBytes / 32 + 1);
    }

    /// Opens a text whose first record is at `start`.
    public static <R extends Records> TextMorsels<R> open(
            TextInput input, long start, int chunkBytes, Function<MemoryBudget, R> newRecords, MemoryBudget memory) {
        return Unreadable.guard(input.name(), () -> new TextMorsels<>(input, start, chunkBytes, newRecords, memory));
    }

    /// What a scan lists. Where the text's length is not known, that is more than there are.
    public List<Scan.Morsel> morsels() {
        return Collections.nCopies(count, Scan.Morsel.UNKNOWN);
    }

    /// A chunk's block, or null if the text ends before it. Each can be taken once.
    ///
    /// Earlier blocks that no one has asked for yet are made here and kept, so that no thread waits for one
    /// that may never come.
    ///
    /// @param done the block that the caller took last, which is reused
    public @Nullable TextBlock<R> take(int chunk, @Nullable TextBlock<R> done) {
        if (done != null) {
            spare.add(done);
        }
        for (int next = claimed.getAndAccumulate(chunk + 1, Math::max); next <= chunk; next++) {
            try {
                prepare(next);
            } catch (IOException | RuntimeException | InternalError e) {
                // Touching a page that a mapped file has lost raises an InternalError, and not always at once.
                BroadheadException explained =
                        Unreadable.explain(input.name(), e instanceof Exception cause ? cause : InputFile.cutShort());
                turns.fail(next, explained);
                throw explained;
            } catch (Error e) {
                turns.fail(next, e);
                throw e;
            }
        }
        turns.await(COUNT, chunk + 1);
        return ready.remove(chunk);
    }

    private void prepare(int chunk) throws IOException {
        TextBlock<R> block = spare.poll() instanceof TextBlock<R> reused
                ? reused
                : new TextBlock<>(newRecords.apply(memory), memory);
        int length = read(chunk, block);
        boolean last = length < chunkBytes;

        turns.await(CUT, chunk);
        boolean exists = !ended;
        ended |= last;
        block.offset = offsetOf(chunk) - unfinished.size();
        boolean hasRecords = exists && join(block, length, last);
        boolean cutShort = last && unfinished.size() > 0;
        turns.pass(CUT);
        channel.leave(offsetOf(chunk), offsetOf(chunk + 1));

        if (!hasRecords) {
            block.to = block.from;
        }
        block.rows = block.records().index(block.text, block.from, block.to, cutShort);

        turns.await(COUNT, chunk);
        block.firstRow = rows;
        rows += block.rows;
        if (exists) {
            ready.put(chunk, block);
        }
        turns.pass(COUNT);
    }

    private long offsetOf(int chunk) {
        return start + (long) chunk * chunkBytes;
    }

    /// Reads and marks a chunk, and gives its length.
    private int read(int chunk, TextBlock<R> block) throws IOException {
        byte[] text = block.buffer.take(lead + chunkBytes + 2 * TextBlock.MARGIN);
        block.text = text;
        block.from = lead;
        boolean inTurn = channel.isSequential();
        if (inTurn) {
            turns.await(READ, chunk);
        }
        int length = 0;
        int marked = lead;
        for (boolean more = true; more && length < chunkBytes; ) {
            int wanted = Math.min(STRIPE_BYTES, chunkBytes - length);
            int got = channel.read(offsetOf(chunk) + length, text, lead + length, wanted);
            length += got;
            more = got == wanted;
            if (!inTurn && got == STRIPE_BYTES) {
                block.records().mark(text, marked, lead + length);
                marked = lead + length;
            }
        }
        if (inTurn) {
            turns.pass(READ);
        }
        markEnd(block, marked, lead + length);
        return length;
    }

    /// Puts the unfinished record before the chunk and takes the next one off its end. Says whether the block was cut.
    private boolean join(TextBlock<R> block, int length, boolean last) {
        // A record that spans many chunks is looked at again only when it has doubled, which keeps the work linear.
        if (!last && unfinished.size() + length < retryAt) {
            keep(block, lead, lead + length);
            return false;
        }
        int before = unfinished.size();
        int end = lead + length;
        boolean fits = before <= lead - TextBlock.MARGIN;
        if (fits) {
            block.from = lead - before;
        } else {
            unfinished.put(block.text, lead, length);
            block.text = block.buffer.take(unfinished.size() + 3 * TextBlock.MARGIN);
            block.from = TextBlock.MARGIN;
            end = block.from + unfinished.size();
        }
        byte[] text = block.text;
        System.arraycopy(unfinished.array(), 0, text, block.from, unfinished.size());
        int first = (block.from - 1) & -Long.SIZE;
        Arrays.fill(text, first, block.from, (byte) 0);
        text[block.from - 1] = '\n';
        if (last && text[end - 1] != '\n') {
            text[end++] = '\n';
            markEnd(block, (end - 1) & -Long.SIZE, end);
        }
        if (fits) {
            block.records().mark(text, first, lead);
        } else {
            markEnd(block, first, end);
        }
        block.to = block.records().cut(text, block.from, end, last);
        unfinished.clear();
        keep(block, block.to, end);
        retryAt = block.to == block.from ? Math.min(2 * unfinished.size(), MOST_RECORD_BYTES) : 0;
        if (unfinished.size() >= MOST_RECORD_BYTES) {
            throw input.failure(
                    block.offsetOf(block.to),
                    "a record is longer than " + (MOST_RECORD_BYTES >> 20) + " MiB; a quote may have been left open");
        }
        return true;
    }

    private void keep(TextBlock<R> block, int from, int to) {
        unfinished.put(block.text, from, to - from);
        memory.reserve(Math.max(0, unfinished.array().length - mostUnfinished));
        mostUnfinished = unfinished.array().length;
    }

    private void markEnd(TextBlock<R> block, int from, int end) {
        Arrays.fill(block.text, end, roundUp(end), (byte) 0);
        block.records().mark(block.text, from, roundUp(end));
    }

    private static int roundUp(int index) {
        return (index + Long.SIZE - 1) & -Long.SIZE;
    }

    @Override
    public void close() {
        memory.close();
        spare.clear();
        ready.clear();
        try {
            channel.close();
        } catch (IOException e) {
            throw Unreadable.explain(input.name(), e);
        }
    }
}
