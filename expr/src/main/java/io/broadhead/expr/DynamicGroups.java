package io.broadhead.expr;

/// The windows of `groupByDynamic`, which start at regular times:
/// `DynamicGroups.every("1h").withPeriod("3h")`.
///
/// The first starts `offset` after the multiple of `every` at or before the first time, or as many steps
/// earlier as it takes not to start after that time.
///
/// @param period how long each lasts
/// @param boundaries whether the result has the columns `_lower_boundary` and `_upper_boundary`
/// @param fromFirstRow whether the first starts at the first time instead
public record DynamicGroups(
        String every,
        String period,
        String offset,
        Closed closed,
        Label label,
        boolean boundaries,
        boolean fromFirstRow)
        implements TimeGroups {
    /// The time by which the result names a window.
    public enum Label {
        LEFT,
        RIGHT,
        /// That of its first row.
        DATAPOINT
    }

    /// Windows that follow one another, each holding its start and named by it.
    public static DynamicGroups every(String every) {
        return new DynamicGroups(every, every, "0s", Closed.LEFT, Label.LEFT, false, false);
    }

    public DynamicGroups withPeriod(String length) {
        return new DynamicGroups(every, length, offset, closed, label, boundaries, fromFirstRow);
    }

    public DynamicGroups withOffset(String shift) {
        return new DynamicGroups(every, period, shift, closed, label, boundaries, fromFirstRow);
    }

    public DynamicGroups withClosed(Closed ends) {
        return new DynamicGroups(every, period, offset, ends, label, boundaries, fromFirstRow);
    }

    public DynamicGroups withLabel(Label time) {
        return new DynamicGroups(every, period, offset, closed, time, boundaries, fromFirstRow);
    }

    public DynamicGroups withBoundaries(boolean included) {
        return new DynamicGroups(every, period, offset, closed, label, included, fromFirstRow);
    }

    public DynamicGroups withFromFirstRow(boolean starts) {
        return new DynamicGroups(every, period, offset, closed, label, boundaries, starts);
    }
}
