package io.broadhead.expr;

/// Hashes and random numbers. Each depends on its arguments alone, and not on the device or the run.
///
/// @param <T> `Expr` or `Series`
public interface HashOps<T> extends Pipeable<T> {
    /// [#hash(long)] with the seed 0.
    default T hash() {
        return hash(0);
    }

    /// A u64 for a value of any type that is not nested, and for a null. Values that are one key hash alike.
    default T hash(long seed) {
        return call(new Compound.Call("hash").with("seed", seed));
    }

    /// A u64 mixed from the bits of a Boolean, an integer, a float or a time, in their own width. A null stays null.
    default T hash64() {
        return call("hash64");
    }

    /// FNV-1a of a string's or a binary's bytes, as a u64. A null stays null.
    default T fixedBinaryHash64() {
        return call("fixed_binary_hash64");
    }

    /// A uniform f64 in `[0, 1)` for each integer: the one at that position in the seed's stream. So
    /// `col("id").random(7).lt(0.1)` picks the same tenth of the ids in any table.
    default T random(long seed) {
        return call(new Compound.Call("random").with("seed", seed));
    }
}
