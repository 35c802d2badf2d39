package io.broadhead.engine.window;

/// A piece's times, which ascend within each partition, with nulls last.
final class Timeline {
    private static final int STRIDE = 32;

    private final Operand column;
    private final long[] times;

    Timeline(Operand column) {
        this.column = column;
        this.times = column.words();
    }

    boolean has(int index) {
        return column.isValid(index);
    }

    long at(int index) {
        return times[index];
    }

    /// The first index from `first` up to `end` whose time is null or past `bound`, or at it unless
    /// `passesEqual`.
    ///
    /// It walks from `near` in either direction, since a month before a later time can be earlier.
    int seek(int near, long bound, boolean passesEqual, int first, int end) {
        int index = near;
        while (index < end && isBefore(index, bound, passesEqual)) {
            index++;
        }
        while (index > first && !isBefore(index - 1, bound, passesEqual)) {
            index--;
        }
        return index;
    }

    private boolean isBefore(int index, long bound, boolean orEqual) {
        return (times[index] < bound || (orEqual && times[index] == bound)) && has(index);
    }

    int size() {
        return column.size();
    }

    /// As [#seek], for an index that may lie far ahead.
    int seekFar(int near, long bound, boolean passesEqual, int first, int end) {
        int index = near;
        while (end - index > STRIDE && isBefore(index + STRIDE, bound, passesEqual)) {
            index += STRIDE;
        }
        return seek(index, bound, passesEqual, first, end);
    }
}
