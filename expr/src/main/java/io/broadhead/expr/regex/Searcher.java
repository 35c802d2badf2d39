package io.broadhead.expr.regex;

/// Finds a pattern's matches for one thread, in one string at a time.
public abstract sealed class Searcher permits AutomatonSearcher, RunSearcher {
    /// The start and the end of each group of the current match.
    final int[] slots;

    byte[] text = {};

    Searcher(int groups) {
        this.slots = new int[2 * (groups + 1)];
    }

    /// Whether there is a match, which leaves no current one.
    abstract boolean occursIn(byte[] string, int first, int count);

    /// Goes before the first match in a string.
    @SuppressWarnings("ReferenceEquality")
    final void start(byte[] string, int first, int count) {
        // Storing a reference costs a barrier, and most strings lie where the last one did.
        if (text != string) {
            text = string;
        }
        start(first, count);
    }

    abstract void start(int first, int count);

    /// Starts on a string that is known to have no match.
    abstract void skip();

    /// Moves to the next match. Matches do not overlap, and an empty one never directly follows another match.
    public abstract boolean find();

    /// The index in the string's array at which the next match would start, or -1.
    public abstract int peek();

    /// The index in the string's array at which a group of the current match starts, or -1 if it took no part. Group 0
    /// is the whole match.
    public final int start(int group) {
        return slots[2 * group];
    }

    public final int end(int group) {
        return slots[2 * group + 1];
    }
}
