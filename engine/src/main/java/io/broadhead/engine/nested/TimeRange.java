package io.broadhead.engine.nested;

import io.broadhead.engine.column.ColumnBuilder;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.expr.Closed;
import io.broadhead.expr.FunctionOptions;
import io.broadhead.expr.catalog.ScalarFunction;
import io.broadhead.expr.time.Interval;
import io.broadhead.expr.time.TimeStep;
import io.broadhead.expr.typed.Term;

/// Each row's list of the values from a start to an end. The nth is n steps from the start, so that a range of months
/// from January 31 returns to the 31st.
final class TimeRange implements VectorBody {
    private static final long TOO_MANY = ColumnBuilder.MOST_CHUNK_ROWS;

    private final TimeStep step;
    private final Closed closed;
    private final MemoryBudget memory;

    TimeRange(Term.Apply call, MemoryBudget memory) {
        FunctionOptions options =
                ScalarFunction.optionsIn(call.arguments(), call.function().defaults());
        this.step = TimeStep.of(call.arguments().getFirst().type(), Interval.parse(options.text("interval")));
        this.closed = options.choice("closed", Closed.class);
        this.memory = memory;
    }

    @Override
    public void apply(Vec[] arguments, int count, Vec out, Failures failures) {
        Vec starts = arguments[0];
        Vec ends = arguments[1];
        int skipped = closed.holdsStart() ? 0 : 1;
        long total = 0;
        for (int row = 0; row < count; row++) {
            long length = starts.isNull(row) || ends.isNull(row)
                    ? 0
                    : Math.max(0, steps(starts.word(row), ends.word(row)) - skipped);
            if (total + length + skipped >= TOO_MANY) {
                failures.fail(
                        row,
                        () -> "the ranges of one batch of rows may hold fewer than " + TOO_MANY
                                + " values; take a longer interval");
                length = 0;
            }
            out.longs()[row] = Vec.span((int) total, (int) length);
            total += length;
        }
        // The caller counts the elements only once they exist, which would be too late to refuse them.
        memory.reserve(Long.BYTES * total);
        memory.release(Long.BYTES * total);
        int at = out.elements().claim(total);
        Vec values = out.elements().own();
        for (int row = 0; row < count; row++) {
            for (int n = skipped; n < skipped + Vec.length(out.longs()[row]); n++) {
                values.setWords(at++, step.add(starts.word(row), n), 0);
            }
        }
    }

    /// How many values lie before the end, counting the start, or at least [#TOO_MANY].
    private long steps(long start, long end) {
        long size = 1;
        while (size <= TOO_MANY && reaches(start, size - 1, end)) {
            size *= 2;
        }
        long steps = size / 2;
        for (long more = size / 4; more > 0; more /= 2) {
            steps += reaches(start, steps + more - 1, end) ? more : 0;
        }
        return steps;
    }

    private boolean reaches(long start, long times, long end) {
        try {
            long value = step.add(start, times);
            return value < end || (value == end && closed.holdsEnd());
        } catch (ArithmeticException _) {
            return false;
        }
    }
}
