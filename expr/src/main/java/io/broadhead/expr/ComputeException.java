package io.broadhead.expr;

/// A value that a query could not compute: an overflow, or a cast that would change it.
public final class ComputeException extends BroadheadException {
    private static final long serialVersionUID = 1;

    public ComputeException(String message) {
        super(message, null);
    }

    public ComputeException(String message, Throwable cause) {
        super(message, cause);
    }
}
