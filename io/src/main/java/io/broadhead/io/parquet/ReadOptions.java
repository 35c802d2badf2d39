package io.broadhead.io.parquet;

import io.broadhead.expr.TimeUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// How a Parquet file is read.
///
/// @param int96 the unit of `INT96` timestamps
/// @param rowGroups the positions of those to read, which increase; or null for all
public record ReadOptions(
        boolean statistics,
        boolean pageIndex,
        boolean bloomFilters,
        TimeUnit int96,
        @Nullable List<Integer> rowGroups) {
    public static final ReadOptions DEFAULTS = new ReadOptions(true, true, true, TimeUnit.MICROSECOND, null);
}
