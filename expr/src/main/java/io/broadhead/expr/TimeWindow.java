package io.broadhead.expr;

/// A rolling window that reaches back from each row's time: `TimeWindow.of("2h").withClosed(Closed.BOTH)`.
///
/// @param period a duration such as `90m`, `2d12h` or `1mo`, or one such as `3i` over integers
/// @param minSamples how many of its values must not be null for a window to have a result
public record TimeWindow(String period, Closed closed, long minSamples) {
    /// The times after `period` ago, up to and including the row's own.
    public static TimeWindow of(String period) {
        return new TimeWindow(period, Closed.RIGHT, 1);
    }

    public TimeWindow withClosed(Closed ends) {
        return new TimeWindow(period, ends, minSamples);
    }

    public TimeWindow withMinSamples(long count) {
        return new TimeWindow(period, closed, count);
    }

    Compound.Window head(WindowFunction function) {
        return function.head().with("period", period).with("closed", closed).with("min_samples", minSamples);
    }
}
