package io.broadhead.engine.pipeline;

import java.time.Duration;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;

/// The rows that an operator gave and the time that it took.
public final class Meter {
    private final LongAdder rows = new LongAdder();
    private final LongAdder nanos = new LongAdder();
    private final boolean kept;
    private volatile String note = "";

    /// @param kept whether anyone will read it, without which pipelines do not look at the clock
    public Meter(boolean kept) {
        this.kept = kept;
    }

    public Meter() {
        this(false);
    }

    public boolean isKept() {
        return kept;
    }

    void addRows(long count) {
        rows.add(count);
    }

    /// Sets the rows of an operator that gave them all at once.
    public void setRows(long count) {
        rows.reset();
        rows.add(count);
    }

    /// Adds the rows and the time of a part of the operator's work.
    public void add(Meter part) {
        addRows(part.rows());
        addNanos(part.nanos.sum());
    }

    /// Adds to what a profile says of how the operator ran.
    public void note(String more) {
        note = note.isEmpty() ? more : note + "; " + more;
    }

    public String note() {
        return note;
    }

    /// Forgets all but the time of an attempt that was given up.
    public void startAgain() {
        rows.reset();
        note = "";
    }

    /// Does some work, and adds its time.
    public <T> T time(Supplier<T> work) {
        long start = System.nanoTime();
        T result = work.get();
        addNanos(System.nanoTime() - start);
        return result;
    }

    void addNanos(long elapsed) {
        nanos.add(elapsed);
    }

    public long rows() {
        return rows.sum();
    }

    public Duration time() {
        return Duration.ofNanos(nanos.sum());
    }
}
