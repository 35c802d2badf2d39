package io.broadhead.engine.sort;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.simd.Simd;
import io.broadhead.expr.Schema;
import io.broadhead.lazy.step.Step;
import java.util.Arrays;
import java.util.List;

/// One row, and the test that drops from a batch the rows which do not sort before it, or that enough others beat.
final class Threshold {
    private final int[] columns;
    private final List<SortWords> keys;
    private final List<KeyComparison> comparisons;
    private final int wanted;
    private final Simd simd;
    private final int[] rows = new int[Batch.MAX_ROWS];
    private final int[] signs = new int[Batch.MAX_ROWS];
    private final long[] words = new long[Batch.MAX_ROWS];

    /// Each key of the row, as many times as a batch has rows. There are none until it is set.
    private List<Vec> bounds = List.of();

    /// The greatest leading word that a row before this one can have.
    private long leadingWord;

    /// @param wanted how many rows of the order matter
    Threshold(Schema schema, List<Step.Ordering> keys, int wanted, Simd simd) {
        this.wanted = wanted;
        this.columns =
                keys.stream().mapToInt(key -> schema.indexOf(key.column())).toArray();
        this.keys = keys.stream()
                .map(key -> new SortWords(schema.dtype(key.column()), key.order()))
                .toList();
        this.comparisons = this.keys.stream().map(KeyComparison::new).toList();
        this.simd = simd;
    }

    /// Takes the only row of a table, which it does not hold on to.
    void set(Table row) {
        bounds = Arrays.stream(columns)
                .mapToObj(column -> repeated(row.columns().get(column)))
                .toList();
        keys.getFirst().writeLeading(bounds.getFirst(), 1, words);
        // The extreme words also stand for nulls, so a row that has one may still come first.
        boolean decisive = keys.size() == 1
                && OrderWords.areExact(keys.getFirst().type())
                && words[0] != Long.MIN_VALUE
                && words[0] != Long.MAX_VALUE;
        leadingWord = decisive ? words[0] - 1 : words[0];
    }

    private static Vec repeated(Column value) {
        Vec one = new Vec(value.type(), 1);
        one.clear();
        value.forEachBatch((batch, count) -> one.append(0, batch, Vec.firstRows(count), count));
        return new Vec(value.type(), Batch.MAX_ROWS).gather(one, new int[Batch.MAX_ROWS], Batch.MAX_ROWS);
    }

    /// One word of the first key settles most rows. A later key is loaded only while some row ties on those before it.
    void filter(Batch batch) {
        if (bounds.isEmpty()) {
            return;
        }
        keys.getFirst().writeLeading(batch.column(columns[0]), batch.size(), words);
        batch.retain(
                rows,
                simd.selectLongs(
                        words, batch.size(), Long.MIN_VALUE, Math.min(leadingWord, worstOfLast(batch.size())), rows));
        int count = batch.size();
        Arrays.fill(signs, 0, count, 0);
        for (int key = 0; key < columns.length && someTie(count); key++) {
            comparisons.get(key).breakTies(batch.column(columns[key]), bounds.get(key), count, signs);
        }
        int kept = 0;
        for (int i = 0; i < count; i++) {
            rows[kept] = i;
            kept += signs[i] >>> 31;
        }
        batch.retain(rows, kept);
    }

    /// Any `wanted` rows bound the rest. It takes the last, or input that gets ever better would all pass.
    private long worstOfLast(int count) {
        if (count <= wanted) {
            return Long.MAX_VALUE;
        }
        long worst = Long.MIN_VALUE;
        for (int i = count - wanted; i < count && worst < leadingWord; i++) {
            worst = Math.max(worst, words[i]);
        }
        return worst;
    }

    private boolean someTie(int count) {
        for (int i = 0; i < count; i++) {
            if (signs[i] == 0) {
                return true;
            }
        }
        return false;
    }
}
