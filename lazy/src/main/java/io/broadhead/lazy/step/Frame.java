package io.broadhead.lazy.step;

import io.broadhead.expr.Closed;
import io.broadhead.expr.DataType;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.time.Interval;
import io.broadhead.expr.time.TimeStep;
import io.broadhead.expr.typed.Term;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Which rows of a partition are in each window.
public sealed interface Frame permits Frame.Rows, Windows {
    /// A distance that no partition exceeds.
    int UNBOUNDED = 1 << 30;

    /// From `before` rows before the row to `after` rows after it. Either may be negative.
    record Rows(int before, int after) implements Frame {
        /// From the partition's start to the row.
        public static final Rows RUNNING = new Rows(UNBOUNDED, 0);

        public static Rows of(long before, long after) {
            return new Rows(Math.clamp(before, -UNBOUNDED, UNBOUNDED), Math.clamp(after, -UNBOUNDED, UNBOUNDED - 1));
        }
    }

    /// The rows whose time is in a period that starts `offset` after the row's own, or with no offset ends at
    /// it.
    record Period(Interval period, @Nullable Interval offset, Closed closed) implements Windows {
        /// Checks the durations against the type of the times.
        public Period checked(Term times) {
            DataType type = times.type().decoded();
            if (!(type instanceof DataType.Int
                    || type instanceof DataType.Days
                    || type instanceof DataType.Timestamp)) {
                throw new InvalidQueryException(
                        "windows run along dates, timestamps or integers, but " + times.describe() + " is " + type);
            }
            if (period.signum() <= 0) {
                throw new InvalidQueryException("a window's period must be positive, not \"" + period + "\"");
            }
            Stream.of(period, offset).filter(Objects::nonNull).forEach(interval -> TimeStep.of(type, interval));
            return this;
        }
    }
}
