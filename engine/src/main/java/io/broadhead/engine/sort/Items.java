package io.broadhead.engine.sort;

/// Rows in the order found so far, each beside the word by which it is being sorted.
record Items(long[] words, int[] rows) {
    static final int BYTES = Long.BYTES + Integer.BYTES;

    Items(int size) {
        this(new long[size], new int[size]);
    }

    /// Words whose rows no one asks for.
    static Items withoutRows(int size) {
        return new Items(new long[size], new int[0]);
    }

    boolean hasRows() {
        return rows.length > 0;
    }

    void copy(int from, Items target, int to, int count) {
        if (!equals(target) || from != to) {
            System.arraycopy(words, from, target.words, to, count);
            if (hasRows()) {
                System.arraycopy(rows, from, target.rows, to, count);
            }
        }
    }

    /// Passes on each run of two or more equal words.
    void forEachTie(int from, int to, Run action) {
        int start = from;
        for (int end = from + 1; end <= to; end++) {
            if (end == to || words[end] != words[start]) {
                if (end - start > 1) {
                    action.accept(start, end);
                }
                start = end;
            }
        }
    }

    interface Run {
        void accept(int from, int to);
    }
}
