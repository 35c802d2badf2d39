package io.broadhead.lazy.step;

import io.broadhead.expr.Closed;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.catalog.Casts;
import io.broadhead.expr.catalog.Catalog;
import io.broadhead.expr.time.Interval;
import io.broadhead.expr.typed.Term;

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

    /// The multiple of `every` at or before each time. That of an integer is an i64.
    public static Term startOfPeriod(Term times, Interval every) {
        if (every.indices() == 0) {
            return Catalog.call("truncate", times, new Term.Constant(Scalar.of(DataType.STRING, every.toString())));
        }
        Term index = Casts.explicit(times, DataType.INT64, true);
        return Catalog.call(
                "sub_checked",
                index,
                Catalog.call("floor_mod", index, new Term.Constant(Scalar.of(DataType.INT64, every.indices()))));
    }
}
