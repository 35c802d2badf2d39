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

    /// A copy of a plain column with no nulls.
    public static Codebook of(Column entries) {
        int size = Math.toIntExact(entries.length());
        Vec values = new Vec(entries.type(), Math.max(size, 1));
        int[] next = {0};
        entries.forEachBatch((batch, count) -> {
            values.append(next[0], batch, Vec.firstRows(count), count);
            next[0] += count;
        });
        return new Codebook(values, size);
    }

    /// The entries. Row 0 can be read even when there are none, since a null's code is 0.
    public Vec values() {
        return values;
    }

    public int size() {
        return size;
    }
}
