package io.broadhead.engine.kernel;

import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.util.Objects.requireNonNull;

import io.broadhead.engine.column.Bitmaps;
import io.broadhead.engine.column.Chunk;
import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.ColumnBuilder;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.memory.Block;
import io.broadhead.engine.schedule.Context;
import io.broadhead.expr.DataType;
import io.broadhead.expr.scalar.Lane;
import io.broadhead.expr.scalar.Op;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/// Runs Boolean operations on 64 rows at a time, straight from the bitmaps of values and of validity.
final class BitSlices {
    private static final int WORDS = 512;
    private static final int MOST_OPERATIONS = 64;

    private final Table input;

    /// Each operation's words for the rows in hand, after those of its operands.
    private final Map<Op, long[]> slices = new LinkedHashMap<>();

    private BitSlices(Table input) {
        this.input = input;
    }

    /// Nothing unless both operations are made of logic alone. An input is a column of the table.
    static Optional<Column> compute(Table input, Op holds, Op valid, Context context) {
        BitSlices slices = new BitSlices(input);
        return input.rows() <= ColumnBuilder.MOST_CHUNK_ROWS && slices.add(holds, 0) && slices.add(valid, 0)
                ? Optional.of(slices.run(holds, valid, context))
                : Optional.empty();
    }

    private boolean add(Op op, int depth) {
        if (slices.containsKey(op)) {
            return true;
        }
        boolean known = op.lane() == Lane.BOOL
                && Math.max(depth, slices.size()) < MOST_OPERATIONS
                && switch (op.kind()) {
                    case Op.Constant _ -> true;
                    case Op.Input(int column, int word) ->
                        word == Op.Input.VALIDITY
                                || input.columns().get(column).type().equals(DataType.BOOLEAN);
                    case Op.Logic logic ->
                        logic != Op.Logic.SELECT && op.operands().stream().allMatch(operand -> add(operand, depth + 1));
                    default -> false;
                };
        if (known) {
            long[] words = new long[WORDS];
            Arrays.fill(words, op.isTrue() ? -1 : 0);
            slices.put(op, words);
        }
        return known;
    }

    private Column run(Op holds, Op valid, Context context) {
        int rows = (int) input.rows();
        long bytes = Long.BYTES * Math.ceilDiv((long) rows, Long.SIZE);
        Block values = context.memory().allocate(bytes);
        Block validity = valid.isTrue() ? null : context.memory().allocate(bytes);
        for (int start = 0; start < rows; start += WORDS * Long.SIZE) {
            context.checkCancelled();
            int count = Math.min(WORDS * Long.SIZE, rows - start);
            for (Map.Entry<Op, long[]> slice : slices.entrySet()) {
                compute(slice.getKey(), start, count, slice.getValue());
            }
            store(holds, start, count, values);
            if (validity != null) {
                store(valid, start, count, validity);
            }
        }
        return new Column(
                DataType.BOOLEAN,
                List.of(new Chunk(
                        0,
                        rows,
                        validity == null ? null : validity.share(bytes),
                        values.share(bytes),
                        List.of(),
                        null)));
    }

    private void compute(Op op, int start, int count, long[] out) {
        if (op.kind() instanceof Op.Input(int column, int word)) {
            read(input.columns().get(column), word == Op.Input.VALIDITY, start, count, out);
        } else if (op.kind() instanceof Op.Logic logic) {
            combine(logic, words(op.operands().getFirst()), words(op.operands().getLast()), out);
        }
    }

    private long[] words(Op op) {
        return requireNonNull(slices.get(op));
    }

    private static void combine(Op.Logic logic, long[] a, long[] b, long[] out) {
        // By De Morgan's laws, one loop serves all three.
        long flipIn = logic == Op.Logic.OR ? -1 : 0;
        long flipOut = logic == Op.Logic.AND ? 0 : -1;
        for (int i = 0; i < WORDS; i++) {
            out[i] = ((a[i] ^ flipIn) & (b[i] ^ flipIn)) ^ flipOut;
        }
    }

    private static void read(Column column, boolean validity, int start, int count, long[] out) {
        for (int done = 0, index = column.chunkOf(start); done < count; index++) {
            Chunk chunk = column.chunks().get(index);
            int skipped = (int) (start + done - column.start(index));
            int rows = Math.min(count - done, chunk.length() - skipped);
            Bitmaps.read(
                    validity ? chunk.validity() : chunk.values(), (long) chunk.offset() + skipped, rows, out, done);
            done += rows;
        }
    }

    /// The bits after the last row are stored as zeros.
    private void store(Op op, int start, int count, Block bitmap) {
        int words = Math.ceilDiv(count, Long.SIZE);
        MemorySegment.copy(words(op), 0, bitmap.segment(), JAVA_LONG_UNALIGNED, start / Byte.SIZE, words);
        bitmap.segment()
                .set(
                        JAVA_LONG_UNALIGNED,
                        start / Byte.SIZE + Long.BYTES * (words - 1L),
                        words(op)[words - 1] & -1L >>> -count);
    }
}
