package io.broadhead.expr;

import org.jspecify.annotations.Nullable;

/// The windows of `rolling`, one for each row: `RollingGroups.period("2d").withClosed(Closed.BOTH)`.
///
/// @param offset how long after the row's time its window starts, or null if the window ends at that time
public record RollingGroups(String period, @Nullable String offset, Closed closed) implements TimeGroups {
    /// The times after `period` ago, up to and including the row's own.
    public static RollingGroups period(String period) {
        return new RollingGroups(period, null, Closed.RIGHT);
    }

    public RollingGroups withOffset(String shift) {
        return new RollingGroups(period, shift, closed);
    }

    public RollingGroups withClosed(Closed ends) {
        return new RollingGroups(period, offset, ends);
    }
}
