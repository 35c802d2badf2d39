package io.broadhead.lazy.step;

import io.broadhead.expr.Closed;
import io.broadhead.expr.time.Interval;

/// Windows that start at regular times and last for `period`.
///
/// A partition's first starts `offset` after the multiple of `every` at or before its first time, or as
/// many steps earlier as it takes not to start after that time.
///
/// @param fromFirstRow whether it starts at that time instead
public record Grid(Interval every, Interval period, Interval offset, Closed closed, boolean fromFirstRow)
        implements Windows {
    /// Whether each window runs from one multiple of `every` up to the next.
    public boolean isPeriods() {
        return period.equals(every) && offset.signum() == 0 && closed == Closed.LEFT && !fromFirstRow;
    }
}
