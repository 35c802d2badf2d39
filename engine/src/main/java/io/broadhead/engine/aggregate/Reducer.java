package io.broadhead.engine.aggregate;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.column.TableBuilder;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.hash.Grouper;
import io.broadhead.engine.kernel.Evaluator;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.pipeline.Sink;
import io.broadhead.expr.Schema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// One worker's part of an aggregation. It folds rows into groups while they repeat, and otherwise passes
/// them on as they are, as it must for an aggregate that is holistic or follows their order.
final class Reducer implements Sink.Worker {
    /// A row's position is its morsel above its place among the rows that came of that morsel.
    static final int ROW_BITS = 40;

    /// After a table has been given up, this many times its rows are passed on before another is tried.
    private static final int ROWS_TO_PASS = 32;

    /// The keys that first appeared in one morsel.
    private record Arrivals(long position, Table keys) {}

    private final MemoryBudget held;
    private final MemoryBudget memory;
    private final Evaluator.Results keyValues;
    private final Evaluator.Results operandValues;
    private final Schema keySchema;
    private final Schema operandSchema;
    private final Grouper grouper;
    private final Groups groups;
    private final Folding.Worker folder;
    private final Vec[] keys;
    private final Vec[] newKeys;
    private final List<Arrivals> arrivals = new ArrayList<>();
    private final List<Piece> pieces = new ArrayList<>();
    private int[] ids = {};
    private int[] newRows = {};
    private long position;
    private long rowsFolded;
    private long rowsToPass;

    /// The piece in hand: where it starts, its keys, and the operands of rows that are passed on.
    private long start;

    private @Nullable TableBuilder openKeys;
    private @Nullable TableBuilder openOperands;
    private long expected;

    Reducer(AggregatePlan plan, Evaluator keys, Evaluator operands, Folding folding, MemoryBudget held) {
        this.held = held;
        this.memory = held.child();
        this.keyValues = keys.newResults(memory);
        this.operandValues = operands.newResults(memory);
        this.keySchema = plan.keySchema();
        this.operandSchema = plan.operandSchema();
        this.grouper = new Grouper(keySchema.dtypes(), memory);
        this.groups = new Groups(plan, memory);
        this.folder = folding.newWorker(groups, memory);
        this.newKeys = keySchema.dtypes().stream().map(type -> new Vec(type, 1)).toArray(Vec[]::new);
        this.keys = newKeys.clone();
        this.rowsToPass = plan.foldsInAnyOrder() ? 0 : Long.MAX_VALUE;
    }

    @Override
    public void startMorsel(int morsel) {
        position = (long) morsel << ROW_BITS;
    }

    @Override
    public boolean accept(Batch batch) {
        keyValues.compute(batch);
        Arrays.setAll(keys, keyValues::get);
        if (rowsToPass > 0) {
            pass(batch);
        } else {
            fold(batch);
        }
        position += batch.size();
        return true;
    }

    private void pass(Batch batch) {
        operandValues.compute(batch);
        openKeys().append(key -> keys[key], batch.size());
        openOperands = openOperands == null ? new TableBuilder(operandSchema, held, expected) : openOperands;
        openOperands.append(operandValues::get, batch.size());
        rowsToPass -= batch.size();
        if (rowsToPass <= 0) {
            closePiece();
        }
    }

    private void fold(Batch batch) {
        int count = batch.size();
        if (ids.length < count) {
            ids = new int[Math.min(Batch.MAX_ROWS, 2 * count)];
            newRows = new int[ids.length];
        }
        int known = groups.size();
        grouper.assign(keys, count, ids);
        if (grouper.size() > known) {
            groups.growTo(grouper.size());
            int found = Grouper.firstRows(ids, known, grouper.size(), newRows);
            openKeys()
                    .append(
                            key -> {
                                newKeys[key].ensureCapacity(newRows.length);
                                return newKeys[key].gather(keys[key], newRows, found);
                            },
                            found);
        }
        long first = position;
        folder.update(batch, ids, row -> first + row);
        rowsFolded += count;
        Grouper.Verdict verdict = grouper.verdict(rowsFolded);
        if (verdict != Grouper.Verdict.GO_ON) {
            rowsToPass = verdict == Grouper.Verdict.GIVE_UP ? ROWS_TO_PASS * rowsFolded : 0;
            flush();
        }
    }

    private TableBuilder openKeys() {
        if (openKeys == null) {
            start = position;
            openKeys = new TableBuilder(keySchema, held, expected);
        }
        return openKeys;
    }

    @Override
    public void endMorsel(int morsel) {
        closePiece();
    }

    private void closePiece() {
        if (openKeys == null) {
            return;
        }
        if (openOperands == null) {
            arrivals.add(new Arrivals(start, openKeys.finish()));
        } else {
            pieces.add(new Piece(start, openKeys.finish(), openOperands.finish(), Piece.Kind.ROWS));
        }
        expected = openKeys.rows();
        openKeys = null;
        openOperands = null;
    }

    /// Hands over every group. They are numbered as they arrived, so each morsel's lie side by side.
    private void flush() {
        closePiece();
        Table states = groups.write(held);
        long first = 0;
        for (Arrivals some : arrivals) {
            pieces.add(new Piece(some.position, some.keys, states.slice(first, some.keys.rows()), Piece.Kind.STATES));
            first += some.keys.rows();
        }
        arrivals.clear();
        groups.clear();
        grouper.clear();
        rowsFolded = 0;
    }

    /// How many groups have not been handed over.
    int groups() {
        return groups.size();
    }

    /// All of its work. Nothing more may be given to it.
    List<Piece> finish() {
        try (memory) {
            if (groups.size() > 0) {
                flush();
            }
            return pieces;
        }
    }
}
