package io.broadhead.expr;

/// A query that needs more memory than its limit, or input past one of the stated limits.
public final class LimitException extends BroadheadException {
    private static final long serialVersionUID = 1;

    public LimitException(String message) {
        super(message, null);
    }

    public LimitException(String message, Throwable cause) {
        super(message, cause);
    }
}
