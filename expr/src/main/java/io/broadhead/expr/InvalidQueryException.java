package io.broadhead.expr;

/// A mistake that shows before any data is read, such as an unknown column or a type mismatch.
public final class InvalidQueryException extends BroadheadException {
    private static final long serialVersionUID = 1;

    public InvalidQueryException(String message) {
        super(message, null);
    }

    public InvalidQueryException(String message, Throwable cause) {
        super(message, cause);
    }
}
