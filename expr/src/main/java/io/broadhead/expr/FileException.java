package io.broadhead.expr;

/// A file that is missing or damaged, cannot be written, or uses a feature that is not read.
public final class FileException extends BroadheadException {
    private static final long serialVersionUID = 1;

    public FileException(String message) {
        super(message, null);
    }

    public FileException(String message, Throwable cause) {
        super(message, cause);
    }
}
