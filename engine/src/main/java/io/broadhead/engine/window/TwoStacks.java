package io.broadhead.engine.window;

import io.broadhead.engine.memory.MemoryBudget;

/// Splits a moving window in two, so that it can be folded in constant time for each row without undoing a
/// value.
///
/// A kernel keeps a fold from each index of the older part to the *middle*, and one fold of the newer part.
/// Every value is thus folded at most twice, and a result holds nothing from outside its window.
final class TwoStacks {
    private int start;
    private int middle;
    private int end;

    /// Moves to a window. If this gives true, the kernel must fold the older part again and empty the newer.
    boolean turns(int low, int high) {
        if (low >= start && low <= middle && high >= end) {
            return false;
        }
        start = low;
        middle = low >= end ? low : high;
        end = middle;
        return true;
    }

    /// Where the older part started when it was folded.
    int start() {
        return start;
    }

    /// How long it was then.
    int older() {
        return middle - start;
    }

    /// Extends the newer part up to `high`, and gives the first index that is new to it.
    int extend(int high) {
        int first = end;
        end = high;
        return first;
    }

    /// The capacity for the older part's folds and an empty one after them, reserved at `bytes` each.
    int capacity(int present, int bytes, MemoryBudget memory) {
        int needed = older() < present ? present : Math.max(older() + 1, present + present / 2);
        if (needed > present) {
            memory.reserve((long) bytes * (needed - present));
        }
        return needed;
    }
}
