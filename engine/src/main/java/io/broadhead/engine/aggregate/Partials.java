package io.broadhead.engine.aggregate;

import static java.util.Objects.requireNonNull;

import io.broadhead.engine.aggregate.holistic.Holistic;
import io.broadhead.engine.aggregate.holistic.Members;
import io.broadhead.engine.aggregate.state.GroupColumn;
import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.partition.GroupIds;
import io.broadhead.engine.partition.Partitions;
import io.broadhead.engine.partition.RowReader;
import io.broadhead.engine.partition.Stripe;
import io.broadhead.engine.schedule.Context;
import io.broadhead.expr.Schema;
import io.broadhead.expr.typed.Term;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/// Joins the [Piece]s of an aggregation into its result.
///
/// The pieces' keys are numbered in order of first appearance. Each task then computes a range of those
/// groups, whose states fit the cache, so the result needs no sort.
final class Partials {
    private static final int GROUP_BITS_PER_TASK = 16;
    private static final int MOST_TASKS = 256;

    private final AggregatePlan plan;
    private final Context context;
    private final MemoryBudget scratch;
    private final List<Piece> pieces;
    private final Table keys;
    private final UnaryOperator<Term> stored;
    private final Folding folding;

    /// The first of each piece's rows among `keys`, and then their number.
    private final int[] bases;

    private Partials(AggregatePlan plan, List<Piece> pieces, Context context, MemoryBudget scratch) {
        this.plan = plan;
        this.scratch = scratch;
        this.pieces = pieces;
        this.keys =
                Table.concat(plan.keySchema(), pieces.stream().map(Piece::keys).toList());
        this.context = Partitions.rowCount(keys) < Stripe.fewestRows() ? context.onOneThread() : context;
        this.stored = plan.storedOperands();
        this.folding = new Folding(plan, plan.operandSchema(), stored, context.simd());
        this.bases = new int[pieces.size() + 1];
        for (int i = 0; i < pieces.size(); i++) {
            bases[i + 1] = bases[i] + (int) pieces.get(i).keys().rows();
        }
    }

    static Table join(AggregatePlan plan, List<Piece> pieces, Context context) {
        try (MemoryBudget scratch = context.memory().child()) {
            List<Piece> inOrder = Stream.concat(
                            certainGroups(plan, scratch).stream(),
                            pieces.stream().sorted(Comparator.comparingLong(Piece::position)))
                    .toList();
            return new Partials(plan, inOrder, context, scratch).result();
        }
    }

    /// The groups that exist even without rows: one for every dense key.
    private static Optional<Piece> certainGroups(AggregatePlan plan, MemoryBudget memory) {
        if (plan.step().dense().isEmpty()) {
            return Optional.empty();
        }
        int count = plan.step().dense().getAsInt();
        List<Column> keys = plan.keySchema().dtypes().stream()
                .map(type -> GroupColumn.of(type, count, memory, (group, out, row) -> out.ints()[row] = group))
                .toList();
        Table table = new Table(plan.keySchema(), keys, count);
        return Optional.of(new Piece(-1, table, table, Piece.Kind.KEYS));
    }

    private Table result() {
        GroupIds groups = GroupIds.of(keys, keys.schema().names(), context.with(scratch));
        int shift = groupBitsPerTask(groups.count());
        int tasks = Math.ceilDiv(groups.count(), 1 << shift);
        Partitions ranges =
                groups.areAdjacent() ? null : Partitions.of(groups.ids(), shift, tasks, context.with(scratch));
        Context each = tasks < context.threads() ? context : context.onOneThread();
        Schema schema = plan.step().schema();
        Queue<Workspace> idle = new ConcurrentLinkedQueue<>();
        return Table.concat(schema, context.map(tasks, task -> {
            Workspace space = Objects.requireNonNullElseGet(idle.poll(), this::newWorkspace);
            int first = task << shift;
            int count = Math.min(groups.count() - first, 1 << shift);
            List<Column> columns =
                    new ArrayList<>(RowReader.pick(keys, groups.firstRows(), first, first + count, context.memory())
                            .columns());
            try (MemoryBudget memory = scratch.child()) {
                int from = ranges == null ? groups.firstRows()[first] : ranges.starts()[task];
                int to = task == tasks - 1
                        ? groups.ids().length
                        : ranges == null ? groups.firstRows()[first + count] : ranges.starts()[task + 1];
                memory.reserve(2L * Integer.BYTES * (to - from));
                int[] rows = ranges == null
                        ? consecutive(from, to)
                        : tasks == 1 ? ranges.rows() : Arrays.copyOfRange(ranges.rows(), from, to);
                int[] ids = tasks == 1 ? groups.ids() : idsOf(rows, groups.ids(), first);
                columns.addAll(aggregates(space, rows, ids, count, each.with(memory)));
            }
            idle.add(space);
            return new Table(schema, columns, count);
        }));
    }

    /// What one task leaves for the next.
    private record Workspace(Groups groups, Folding.Worker folder) {}

    private Workspace newWorkspace() {
        Groups groups = new Groups(plan, scratch);
        return new Workspace(groups, folding.newWorker(groups, scratch));
    }

    private int groupBitsPerTask(int groups) {
        int wanted = Math.clamp(Math.min(2L * context.threads(), keys.rows() / Stripe.fewestRows()), 1, MOST_TASKS);
        int fewestBits = bitsFor(Math.ceilDiv(groups, MOST_TASKS));
        return Math.max(fewestBits, Math.min(GROUP_BITS_PER_TASK, bitsFor(Math.ceilDiv(groups, wanted))));
    }

    private static int bitsFor(int count) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(Math.max(count, 1) - 1);
    }

    private static int[] consecutive(int from, int to) {
        int[] rows = new int[to - from];
        for (int i = 0; i < rows.length; i++) {
            rows[i] = from + i;
        }
        return rows;
    }

    private static int[] idsOf(int[] rows, int[] groups, int first) {
        int[] ids = new int[rows.length];
        for (int i = 0; i < ids.length; i++) {
            ids[i] = groups[rows[i]] - first;
        }
        return ids;
    }

    /// A column for each aggregate, of `count` groups to which `rows` of the keys belong.
    private List<Column> aggregates(Workspace space, int[] rows, int[] ids, int count, Context task) {
        Groups groups = space.groups;
        groups.clear();
        groups.growTo(plan.needsStates() ? count : 0);
        if (plan.needsStates()) {

            forEachBatch(
                    Piece.Kind.ROWS,
                    rows,
                    ids,
                    (piece, batch, batchIds) ->
                            space.folder.update(batch, batchIds, row -> piece.position() + batch.sourceRow(row)));
            forEachBatch(Piece.Kind.STATES, rows, ids, (_, batch, batchIds) -> groups.merge(batch, batchIds));
        }
        Measures measures = new Measures(plan, groups, context.memory());
        Members members = plan.hasHolistic() ? members(rows, ids, count, task) : null;
        return plan.assemble(
                count,
                part -> plan.isHolistic(part)
                        ? Holistic.compute(part.mapTerms(stored), requireNonNull(members), task.with(context.memory()))
                        : measures.read(part));
    }

    /// With a holistic aggregate, every piece but that of the certain groups holds rows.
    private Members members(int[] rows, int[] ids, int count, Context task) {
        Table operands = Table.concat(
                plan.operandSchema(),
                pieces.stream()
                        .filter(piece -> piece.kind() == Piece.Kind.ROWS)
                        .map(Piece::values)
                        .toList());
        int skipped = (int) (keys.rows() - operands.rows());
        if (skipped == 0) {
            return new Members(operands, rows, ids, count, task);
        }
        int from = indexOf(rows, skipped);
        task.memory().reserve(2L * Integer.BYTES * rows.length);
        int[] shifted = new int[rows.length - from];
        Arrays.setAll(shifted, i -> rows[from + i] - skipped);
        return new Members(operands, shifted, Arrays.copyOfRange(ids, from, ids.length), count, task);
    }

    private interface BatchReader {
        void read(Piece piece, Batch values, int[] ids);
    }

    private void forEachBatch(Piece.Kind kind, int[] rows, int[] ids, BatchReader reader) {
        int[] batchIds = new int[Math.min(rows.length, Batch.MAX_ROWS)];
        RowReader source = null;
        for (int i = 0; i < pieces.size(); i++) {
            Piece piece = pieces.get(i);
            int to = piece.kind() == kind ? indexOf(rows, bases[i + 1]) : 0;
            for (int at = indexOf(rows, bases[i]); at < to; ) {
                context.checkCancelled();
                source = source == null ? new RowReader(piece.values()) : source.over(piece.values());
                Batch batch = source.next(rows, at, to, bases[i]);
                System.arraycopy(ids, at, batchIds, 0, batch.size());
                reader.read(piece, batch, batchIds);
                at += batch.size();
            }
        }
    }

    /// How many of the increasing `rows` lie below `row`.
    private static int indexOf(int[] rows, int row) {
        int found = Arrays.binarySearch(rows, row);
        return found >= 0 ? found : ~found;
    }
}
