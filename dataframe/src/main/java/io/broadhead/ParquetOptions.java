package io.broadhead;

import static java.util.Objects.requireNonNull;

import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.TimeUnit;
import io.broadhead.io.format.Format;
import io.broadhead.io.parquet.ParquetFormat;
import io.broadhead.io.parquet.ReadOptions;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// How a Parquet file is read. The three ways of skipping rows never change the result of a sound file, so they are
/// turned off only for one whose writer got them wrong.
///
/// ```java
/// LazyFrame.scanParquet("trips.parquet", ParquetOptions.defaults().withBloomFilters(false));
/// ```
public final class ParquetOptions extends FormatOptions {
    private final ReadOptions reading;

    private ParquetOptions(ReadOptions reading) {
        this.reading = reading;
    }

    /// Every row group, all three ways of skipping, and `INT96` as microseconds.
    public static ParquetOptions defaults() {
        return new ParquetOptions(ReadOptions.DEFAULTS);
    }

    /// With false, no row group is skipped for its bounds or its null count.
    public ParquetOptions withStatistics(boolean used) {
        return new ParquetOptions(new ReadOptions(
                used, reading.pageIndex(), reading.bloomFilters(), reading.int96(), reading.rowGroups()));
    }

    /// With false, neither the column index nor the offset index is read.
    public ParquetOptions withPageIndex(boolean used) {
        return new ParquetOptions(new ReadOptions(
                reading.statistics(), used, reading.bloomFilters(), reading.int96(), reading.rowGroups()));
    }

    /// With false, no Bloom filter is read.
    public ParquetOptions withBloomFilters(boolean used) {
        return new ParquetOptions(
                new ReadOptions(reading.statistics(), reading.pageIndex(), used, reading.int96(), reading.rowGroups()));
    }

    /// Reads `INT96` timestamps in this unit, rounding down. In nanoseconds, one outside the years 1677 to 2262 raises.
    public ParquetOptions withInt96Unit(TimeUnit unit) {
        return new ParquetOptions(new ReadOptions(
                reading.statistics(),
                reading.pageIndex(),
                reading.bloomFilters(),
                requireNonNull(unit),
                reading.rowGroups()));
    }

    /// Reads only these row groups, each once and in the file's order. The first is 0.
    public ParquetOptions withRowGroups(int... positions) {
        List<Integer> sorted =
                Arrays.stream(positions).sorted().distinct().boxed().toList();
        if (!sorted.isEmpty() && sorted.getFirst() < 0) {
            throw new InvalidQueryException("row groups count from 0, so there is none numbered " + sorted.getFirst());
        }
        return new ParquetOptions(new ReadOptions(
                reading.statistics(), reading.pageIndex(), reading.bloomFilters(), reading.int96(), sorted));
    }

    @Override
    Format format() {
        return new ParquetFormat(reading);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ParquetOptions that && reading.equals(that.reading);
    }

    @Override
    public int hashCode() {
        return reading.hashCode();
    }

    @Override
    public String toString() {
        return "ParquetOptions[statistics=%b, pageIndex=%b, bloomFilters=%b, int96Unit=%s, rowGroups=%s]"
                .formatted(
                        reading.statistics(),
                        reading.pageIndex(),
                        reading.bloomFilters(),
                        reading.int96().symbol(),
                        Objects.toString(reading.rowGroups(), "all"));
    }
}
