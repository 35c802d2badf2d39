package io.broadhead.property.generate;

import java.util.List;
import java.util.stream.Stream;

/// How a table lies in memory, and how the engine is run. None of it may change a result.
///
/// @param offset how far into its buffers each chunk starts
/// @param chunkRows the rows in the first column's chunks, or 0 for one chunk; later columns are cut elsewhere
/// @param morselRows the most rows in a unit of parallel work, or 0 for the engine's choice
/// @param vectors whether loops use the Vector API
public record Conditions(int offset, int chunkRows, int morselRows, boolean vectors, Stress stress) {
    public static final Conditions PLAIN = new Conditions(0, 0, 0, false, Stress.NONE);

    /// What is done to expose a buffer that is used after its time.
    public enum Stress {
        NONE,
        /// Buffers are overwritten when they are returned.
        POISON,
        /// Besides that, garbage is collected during the query, and again before its result is read.
        COLLECTIONS
    }

    public static Conditions forRows(int count, Dice dice) {
        return new Conditions(
                dice.pick(List.of(0, 0, 1, 7, 64, 67)),
                dice.oneIn(2) ? 0 : part(count, dice),
                dice.oneIn(3) ? 0 : part(count, dice),
                dice.oneIn(2),
                dice.oneIn(60) ? Stress.COLLECTIONS : dice.oneIn(4) ? Stress.NONE : Stress.POISON);
    }

    private static int part(int count, Dice dice) {
        return 1 + count / dice.between(2, 12);
    }

    public Conditions inOneChunk() {
        return new Conditions(0, 0, morselRows, vectors, stress);
    }

    public Conditions withMorselRows(int rows) {
        return new Conditions(offset, chunkRows, rows, vectors, stress);
    }

    public Conditions withVectors(boolean used) {
        return new Conditions(offset, chunkRows, morselRows, used, stress);
    }

    public Stream<Conditions> simpler() {
        Conditions calm = new Conditions(offset, chunkRows, morselRows, vectors, Stress.NONE);
        return Stream.of(PLAIN, calm, inOneChunk(), withMorselRows(0), withVectors(false))
                .filter(other -> !equals(other));
    }

    public long size() {
        return Stream.of(offset > 0, chunkRows > 0, morselRows > 0, vectors, stress != Stress.NONE)
                .filter(set -> set)
                .count();
    }
}
