package io.broadhead.expr;

import java.time.Duration;

/// A value of an interval type. Its fields are independent, since neither a month nor a day has a fixed length.
public record CalendarInterval(int months, int days, long nanos) {
    /// ISO 8601 with every field, such as `P14M-2DT1H30M`.
    @Override
    public String toString() {
        return "P" + months + "M" + days + "D"
                + Duration.ofNanos(nanos).toString().substring(1);
    }
}
