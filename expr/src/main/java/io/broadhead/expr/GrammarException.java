package io.broadhead.expr;

/// Malformed s-expression text or plan JSON. The message gives the position.
public final class GrammarException extends BroadheadException {
    private static final long serialVersionUID = 1;

    public GrammarException(String message) {
        super(message, null);
    }
}
