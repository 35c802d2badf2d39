package io.broadhead.expr;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/// The fields that `dt().replace` sets: `TimeFields.defaults().withDay(1).withHour(col("h"))`.
///
/// Each is an integer or an expression. A field that is not given, or is null in a row, keeps its value.
public final class TimeFields {
    private static final TimeFields NONE = new TimeFields(Collections.nCopies(7, Exprs.lit(null)));

    private final List<Expr> fields;

    private TimeFields(List<Expr> fields) {
        this.fields = fields;
    }

    /// No field.
    public static TimeFields defaults() {
        return NONE;
    }

    public TimeFields withYear(Object year) {
        return with(0, year);
    }

    public TimeFields withMonth(Object month) {
        return with(1, month);
    }

    public TimeFields withDay(Object day) {
        return with(2, day);
    }

    public TimeFields withHour(Object hour) {
        return with(3, hour);
    }

    public TimeFields withMinute(Object minute) {
        return with(4, minute);
    }

    public TimeFields withSecond(Object second) {
        return with(5, second);
    }

    /// The whole fraction of the second, from 0 to 999,999.
    public TimeFields withMicrosecond(Object microsecond) {
        return with(6, microsecond);
    }

    private TimeFields with(int field, Object value) {
        List<Expr> changed = new ArrayList<>(fields);
        changed.set(field, Exprs.lit(value));
        return new TimeFields(List.copyOf(changed));
    }

    Object[] operands() {
        return fields.toArray();
    }
}
