package io.broadhead.translator;

/// Java outside the subset. The message starts with its file and line.
final class UntranslatableException extends RuntimeException {
    private static final long serialVersionUID = 1;

    UntranslatableException(String message) {
        super(message);
    }
}
