package io.broadhead.engine.column;

/// The entries of a dictionary. None is null, and they need not be distinct. Work done on one is cached by its
/// identity.
public final class Codebook {
    private final Vec values;
    private final int size;

    /// Takes over a plain vector with no nulls, which must never change again.
    public Codebook(Vec values, int size) {
        this.values = values;
        this.size = size;
    }

    /// The entries. Row 0 can be read even when there are none, since a null's code is 0.
    public Vec values() {
        return values;
    }

    public int size() {
        return size;
    }
}
