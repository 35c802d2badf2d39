package io.broadhead.engine.kernel;

/// A term failed on a row. Whoever knows where the pipeline's rows came from turns this into the user's error.
public final class RowFailure extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final long position;

    RowFailure(String cause, long position) {
        super(cause, null, false, false);
        this.position = position;
    }

    /// The row's place in the pipeline's source.
    public long position() {
        return position;
    }
}
