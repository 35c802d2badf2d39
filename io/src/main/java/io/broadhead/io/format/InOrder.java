package io.broadhead.io.format;

import static java.util.Objects.requireNonNull;

import io.broadhead.engine.schedule.Context;
import io.broadhead.engine.schedule.Job;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/// Makes the blocks of a file side by side, and writes them in order.
public final class InOrder<T> {
    /// Writes blocks, on one thread at a time.
    public interface Writer<T> {
        void write(T block) throws IOException;
    }

    private final Writer<T> writer;
    private final Map<Integer, T> waiting = new HashMap<>();
    private int written;

    private InOrder(Writer<T> writer) {
        this.writer = writer;
    }

    /// Returns once all the blocks are written.
    ///
    /// @param newMaker gives each thread what makes a block from its number
    public static <T> void run(Context context, int blocks, Supplier<IntFunction<T>> newMaker, Writer<T> writer)
            throws IOException {
        InOrder<T> order = new InOrder<>(writer);
        try {
            new Job(context, blocks).run(() -> {
                IntFunction<T> maker = newMaker.get();
                return number -> order.deliver(number, maker.apply(number));
            });
        } catch (UncheckedIOException e) {
            throw requireNonNull(e.getCause());
        }
    }

    /// Whoever completes the next block also writes those that wait behind it. A slow output so holds up the makers.
    private synchronized void deliver(int number, T block) {
        waiting.put(number, block);
        try {
            for (T next = waiting.remove(written); next != null; next = waiting.remove(++written)) {
                writer.write(next);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
