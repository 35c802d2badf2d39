package io.broadhead.io.text;

import static java.util.Objects.requireNonNull;

import io.broadhead.engine.schedule.Context;
import io.broadhead.engine.schedule.Job;
import io.broadhead.expr.QueryCancelledException;
import io.broadhead.io.bytes.ByteSink;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Writes blocks of text that threads make side by side, in order.
///
/// Whoever completes the next block also writes those that wait behind it, while the others go on making. They may get
/// only a few blocks ahead, so neither a slow output nor a slow block makes text pile up.
final class BlockWriter {
    private static final int BLOCKS_PER_THREAD = 4;
    private static final long PATIENCE_MILLIS = 50;

    /// Makes blocks on one thread.
    interface Maker {
        void make(int block, ByteSink out);
    }

    /// The text of a block, whose array is counted against the query's memory.
    private static final class Draft {
        final ByteSink text = new ByteSink();
        int counted;
    }

    private final Supplier<Maker> newMaker;
    private final Compression compression;
    private final OutputStream out;
    private final Context context;

    private final Map<Integer, Draft> waiting = new HashMap<>();
    private final Deque<Draft> spare = new ArrayDeque<>();
    private int written;
    private int failed = Integer.MAX_VALUE;

    private BlockWriter(Supplier<Maker> newMaker, Compression compression, OutputStream out, Context context) {
        this.newMaker = newMaker;
        this.compression = compression;
        this.out = out;
        this.context = context;
    }

    /// The caller releases the memory that this reserves.
    static void write(int blocks, Supplier<Maker> newMaker, Compression compression, OutputStream out, Context context)
            throws IOException {
        BlockWriter writer = new BlockWriter(newMaker, compression, out, context);
        try {
            new Job(context, blocks).run(() -> writer.new Worker());
        } catch (UncheckedIOException e) {
            throw requireNonNull(e.getCause());
        }
    }

    private final class Worker implements IntConsumer {
        private @Nullable Maker maker;

        @Override
        public void accept(int block) {
            try {
                if (begin(block) instanceof Draft draft) {
                    maker = maker == null ? newMaker.get() : maker;
                    maker.make(block, draft.text);
                    compression.pack(draft.text);
                    context.memory().reserve(draft.text.array().length - draft.counted);
                    draft.counted = draft.text.array().length;
                    deliver(block, draft);
                }
            } catch (IOException e) {
                fail(block);
                throw new UncheckedIOException(e);
            } catch (RuntimeException | Error e) {
                fail(block);
                throw e;
            }
        }
    }

    /// Waits until a block may be made. It gives null if an earlier one has failed.
    private synchronized @Nullable Draft begin(int block) {
        while (block < failed && block - written >= BLOCKS_PER_THREAD * (long) context.threads()) {
            // A cancelled job drops blocks without a word, and the one that is awaited may be among them.
            context.checkCancelled();
            try {
                wait(PATIENCE_MILLIS);
            } catch (InterruptedException interrupt) {
                Thread.currentThread().interrupt();
                throw QueryCancelledException.interrupted();
            }
        }
        Draft draft = spare.isEmpty() ? new Draft() : spare.pop();
        draft.text.clear();
        return block < failed ? draft : null;
    }

    private void deliver(int block, Draft draft) throws IOException {
        for (Draft next = takeTurn(block, draft); next != null; next = following(next)) {
            next.text.writeTo(out);
        }
    }

    /// Gives the draft back if it is the next to be written, and otherwise keeps it.
    private synchronized @Nullable Draft takeTurn(int block, Draft draft) {
        waiting.put(block, draft);
        return waiting.remove(written);
    }

    private synchronized @Nullable Draft following(Draft done) {
        spare.push(done);
        notifyAll();
        return waiting.remove(++written);
    }

    private synchronized void fail(int block) {
        failed = Math.min(failed, block);
        notifyAll();
    }
}
