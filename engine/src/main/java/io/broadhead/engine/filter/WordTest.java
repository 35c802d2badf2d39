package io.broadhead.engine.filter;

/// A test on a column of integers or times that passes every value which some set holds, and few others.
public interface WordTest {
    /// Writes the increasing indices of those of the first `count` words that pass, and gives how many there
    /// are.
    int select(long[] words, int count, int[] rows);

    /// No word below this passes.
    long least();

    /// No word above this passes.
    long greatest();
}
