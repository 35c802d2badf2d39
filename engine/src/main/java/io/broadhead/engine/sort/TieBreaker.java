package io.broadhead.engine.sort;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Vec;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/// Sorts one thread's short ranges by one key, and hands on those that still tie.
///
/// It waits until the ranges fill a batch, so that their cache misses overlap, and then settles them from
/// that one load
/// however long the strings are.
final class TieBreaker {
    /// Items of the batch that agree before a depth.
    private record Run(int from, int to, int depth) {}

    private final SortColumn key;
    private final int[] order;
    private final CacheSort sorter;
    private final Items.Run tied;

    /// For each item of the batch, its row and its position in `order`.
    private final int[] rows;

    private final int[] positions;
    private final int[] indices;
    private final Items items;
    private final Vec values;
    private final Vec picked;
    private final Deque<Run> runs = new ArrayDeque<>();
    private final List<Run> equal = new ArrayList<>();
    private int size;

    /// @param tied takes the positions of rows that are equal in this key
    TieBreaker(SortColumn key, int[] order, CacheSort sorter, Items.Run tied) {
        int capacity = Math.min(order.length, Batch.MAX_ROWS);
        this.key = key;
        this.order = order;
        this.sorter = sorter;
        this.tied = tied;
        this.rows = new int[capacity];
        this.positions = new int[capacity];
        this.indices = new int[capacity];
        this.items = new Items(capacity);
        this.values = new Vec(key.words().type(), capacity);
        this.picked = new Vec(key.words().type(), capacity);
    }

    /// Takes a range of at most a batch of rows, which agree before a depth of this key.
    void add(int from, int to, int depth) {
        if (size + to - from > rows.length) {
            flush();
        }
        runs.push(new Run(size, size + to - from, depth));
        for (int position = from; position < to; position++, size++) {
            rows[size] = order[position];
            positions[size] = position;
            items.rows()[size] = size;
        }
    }

    void flush() {
        if (size == 0) {
            return;
        }
        key.load(rows, size, values);
        while (!runs.isEmpty()) {
            sort(runs.pop());
        }
        for (int i = 0; i < size; i++) {
            order[positions[i]] = rows[items.rows()[i]];
        }
        size = 0;
        equal.forEach(run -> tied.accept(positions[run.from], positions[run.to - 1] + 1));
        equal.clear();
    }

    private void sort(Run run) {
        int count = run.to - run.from;
        System.arraycopy(items.rows(), run.from, indices, 0, count);
        picked.gather(values, indices, count);
        int depth =
                key.isText() && run.depth > 0 ? SortWords.firstDifference(picked, picked, count, run.depth) : run.depth;
        key.words().write(picked, count, depth, items.words(), run.from);
        sorter.sort(items, items, run.from, run.to);
        items.forEachTie(run.from, run.to, (from, to) -> {
            int next = key.words().after(depth, items.words()[from]);
            if (next == SortWords.DONE) {
                equal.add(new Run(from, to, next));
            } else {
                runs.push(new Run(from, to, next));
            }
        });
    }
}
