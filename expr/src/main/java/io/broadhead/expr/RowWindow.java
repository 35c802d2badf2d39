package io.broadhead.expr;

/// A rolling window of a number of rows: `RowWindow.of(7).withMinSamples(1).centered()`.
///
/// @param minSamples how many of its values must not be null for a window to have a result
/// @param center whether the window lies around its row, rather than ending there; an even one has its
/// extra row before
public record RowWindow(long size, long minSamples, boolean center) {
    public RowWindow {
        if (minSamples < 1 || minSamples > size) {
            throw new InvalidQueryException(
                    "a rolling window needs a size of 1 or more and from 1 to that many samples, not " + size + " and "
                            + minSamples);
        }
    }

    /// The last `size` rows, none of which may be null.
    public static RowWindow of(long size) {
        return new RowWindow(size, size, false);
    }

    public RowWindow withMinSamples(long count) {
        return new RowWindow(size, count, center);
    }

    public RowWindow centered() {
        return new RowWindow(size, minSamples, true);
    }

    Compound.Window head(WindowFunction function) {
        return function.head()
                .with("size", size)
                .with("min_samples", minSamples)
                .with("center", center);
    }
}
