package io.broadhead.engine.filter;

import java.lang.foreign.MemorySegment;

/// A test on a column of integers or times that passes every value which some set holds, and few others.
public interface WordTest {
    /// Writes the increasing indices of those of the first `count` words that pass, and gives how many there
    /// are.
    int select(long[] words, int count, int[] rows);

    /// The same for 64-bit words where they lie, where so few pass that a branch on each is predicted well.
    int selectFew(MemorySegment words, int count, int[] rows);

    /// No word below this passes.
    long least();

    /// No word above this passes.
    long greatest();
}
