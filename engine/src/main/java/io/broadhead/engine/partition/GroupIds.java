package io.broadhead.engine.partition;

import io.broadhead.engine.column.Table;
import io.broadhead.engine.hash.KeyWords;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.pipeline.Computed;
import io.broadhead.engine.schedule.Context;
import io.broadhead.expr.catalog.NestedKeys;
import io.broadhead.expr.typed.Term;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/// Each row's group. Groups are numbered from 0 in order of first appearance.
///
/// All NaNs are one key, -0.0 equals 0.0, and null equals null. The arrays are charged to the context's
/// budget, and must not be changed.
public final class GroupIds {
    private static final int FEWEST_ROWS_TO_PACK = 1 << 13;

    /// In one batch, this rate of returns suggests about a hundred thousand keys.
    private static final int RUNS_PER_RETURN = 100;

    private final int[] ids;
    private final int[] firstRows;
    private final boolean adjacent;

    private GroupIds(int[] ids, int[] firstRows, boolean adjacent) {
        this.adjacent = adjacent || firstRows.length <= 1 || firstRows.length == ids.length;
        this.ids = ids;
        this.firstRows = firstRows;
    }

    /// Groups a table by some of its columns. With none, all rows are one group, or none if there are no rows.
    public static GroupIds of(Table table, List<String> keys, Context context) {
        int rows = Partitions.rowCount(table);
        context.memory().reserve((long) Integer.BYTES * rows);
        int[] ids = new int[rows];
        if (keys.isEmpty() || rows == 0) {
            return new GroupIds(ids, new int[Math.min(rows, 1)], true);
        }
        GroupIds groups;
        try (MemoryBudget scratch = context.memory().child()) {
            List<Term> flat = keys.stream()
                    .distinct()
                    .map(name -> NestedKeys.encode(
                            new Term.Column(name, table.schema().dtype(name))))
                    .toList();
            groups = number(Computed.table(table, flat, context.with(scratch)), ids, context.with(scratch));
        }
        context.memory().reserve((long) Integer.BYTES * groups.count());
        return groups;
    }

    private static GroupIds number(Table keys, int[] ids, Context context) {
        if (ids.length >= FEWEST_ROWS_TO_PACK
                && seemMany(keys)
                && PackedKeys.of(keys, context).orElse(null) instanceof PackedKeys packed) {
            return AscendingGroups.number(packed, ids, context) instanceof int[] firstRows
                    ? new GroupIds(ids, firstRows, true)
                    : new GroupIds(ids, ScatteredGroups.number(packed, ids, context), false);
        }
        return new GroupIds(ids, numberByStripes(keys, ids, context), false);
    }

    /// Whether hardly any of the first keys comes back after another has come between.
    private static boolean seemMany(Table keys) {
        KeyReader reader = new KeyReader(keys);
        int count = reader.load(0, (int) keys.rows());
        long[] hashes = new KeyWords(keys.schema().dtypes()).load(reader.keys(), count);
        long[] runs = IntStream.range(0, count)
                .filter(row -> row == 0 || hashes[row] != hashes[row - 1])
                .mapToLong(row -> hashes[row])
                .sorted()
                .toArray();
        return IntStream.range(1, runs.length)
                        .filter(run -> runs[run] == runs[run - 1])
                        .count()
                <= runs.length / RUNS_PER_RETURN;
    }

    private static int[] numberByStripes(Table keys, int[] ids, Context context) {
        return DenseKeys.of(keys, context)
                .map(dense -> dense.number(ids, context))
                .orElseGet(() -> numberByHash(keys, ids, context));
    }

    /// Each stripe numbers its own keys, and then the stripes' numbers are made to agree.
    private static int[] numberByHash(Table keys, int[] ids, Context context) {
        List<Stripe> stripes = Stripe.cut(ids.length, context.threads());
        List<Candidates> found = context.map(stripes.size(), i -> new Candidates(keys, stripes.get(i), ids, context));
        int[] bases = new int[found.size() + 1];
        for (int i = 0; i < found.size(); i++) {
            bases[i + 1] = bases[i] + found.get(i).size();
        }
        context.memory().reserve((long) Integer.BYTES * bases[found.size()]);
        int[] rows = new int[bases[found.size()]];
        for (int i = 0; i < found.size(); i++) {
            System.arraycopy(
                    found.get(i).rows(), 0, rows, bases[i], found.get(i).size());
        }
        if (found.size() == 1 && found.getFirst().distinct()) {
            return rows;
        }
        int[] groups = Leaders.among(keys, rows, context);
        int count = 0;
        for (int i = 0; i < groups.length; i++) {
            if (groups[i] == i) {
                rows[count] = rows[i];
                groups[i] = count++;
            } else {
                groups[i] = groups[groups[i]];
            }
        }
        for (int i = found.getFirst().distinct() ? 1 : 0; i < stripes.size(); i++) {
            translate(ids, stripes.get(i), groups, bases[i], context);
        }
        return Arrays.copyOf(rows, count);
    }

    private static void translate(int[] ids, Stripe stripe, int[] groups, int base, Context context) {
        Stripe.forEach(stripe.to() - stripe.from(), context, part -> {
            for (int row = stripe.from() + part.from(), end = stripe.from() + part.to(); row < end; row++) {
                ids[row] = groups[base + ids[row]];
            }
        });
    }

    /// The group of each row.
    public int[] ids() {
        return ids;
    }

    public int count() {
        return firstRows.length;
    }

    /// The first row of each group, which therefore increase.
    public int[] firstRows() {
        return firstRows;
    }

    /// Whether each group's rows are known to follow one another.
    public boolean areAdjacent() {
        return adjacent;
    }
}
