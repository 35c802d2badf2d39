package io.broadhead.io.csv;

/// A value that its column's type does not hold. The message follows the value in a sentence.
final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final long span;

    Refusal(long span, String predicate) {
        super(predicate, null, false, false);
        this.span = span;
    }

    long span() {
        return span;
    }
}
