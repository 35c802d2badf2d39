package io.broadhead.engine.source;

import io.broadhead.engine.schedule.Context;
import java.util.function.Consumer;

/// The cause of a failure that a source can overcome: it guessed its schema from a sample, and has met a value that the
/// guess does not hold.
public final class Misfit extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient Consumer<Context> remedy;

    /// @param message the place and the value
    /// @param remedy makes the source give a schema that holds the value. It must not raise the same misfit again.
    public Misfit(String message, Consumer<Context> remedy) {
        super(message, null, false, false);
        this.remedy = remedy;
    }

    /// Has the source revise its schema, for which it may read itself in full.
    public void widen(Context context) {
        remedy.accept(context);
    }
}
