package io.broadhead.io.text;

/// A value that its column's type does not hold. The message follows the value in a sentence.
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final long span;

    public Refusal(long span, String predicate) {
        super(predicate, null, false, false);
        this.span = span;
    }

    public long span() {
        return span;
    }
}
