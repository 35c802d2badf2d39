package io.broadhead.io.text;

import static java.util.Objects.requireNonNull;

import io.broadhead.engine.schedule.Context;
import io.broadhead.engine.schedule.Job;
import io.broadhead.io.bytes.ByteSink;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;

/// Writes blocks of text that threads make side by side, in order.
final class BlockWriter {
    /// Makes blocks on one thread.
    interface Maker {
        void make(int block, ByteSink out);
    }

    private final OutputStream out;
    private final Map<Integer, ByteSink> waiting = new HashMap<>();
    private final Queue<ByteSink> spare = new ConcurrentLinkedQueue<>();
    private int written;

    private BlockWriter(OutputStream out) {
        this.out = out;
    }

    static void write(int blocks, Supplier<Maker> newMaker, Compression compression, OutputStream out, Context context)
            throws IOException {
        BlockWriter writer = new BlockWriter(out);
        try {
            new Job(context, blocks).run(() -> {
                Maker maker = newMaker.get();
                return block -> writer.write(block, maker, compression);
            });
        } catch (UncheckedIOException e) {
            throw requireNonNull(e.getCause());
        }
    }

    private void write(int block, Maker maker, Compression compression) {
        ByteSink text = spare.poll() instanceof ByteSink reused ? reused : new ByteSink();
        text.clear();
        maker.make(block, text);
        try {
            compression.pack(text);
            deliver(block, text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /// Whoever completes the next block also writes those that wait behind it. A slow output so holds up the makers.
    private synchronized void deliver(int block, ByteSink text) throws IOException {
        waiting.put(block, text);
        for (; waiting.remove(written) instanceof ByteSink next; written++) {
            next.writeTo(out);
            spare.add(next);
        }
    }
}
