package io.broadhead.io.parquet.write;

import io.broadhead.engine.column.Vec;
import io.broadhead.expr.DataType;
import org.jspecify.annotations.Nullable;

/// The order that Parquet defines for a leaf's [StoredValues], in which its statistics bound them.
sealed interface SortOrder permits WordOrder, BytesOrder {
    /// Longer bounds would swell the footer, which every reader parses.
    int MOST_BYTES = 64;

    /// Null for a type that has no order.
    static @Nullable SortOrder of(WrittenLeaf leaf) {
        return switch (leaf.type().decoded()) {
            case DataType.Nothing _, DataType.MonthDayNano _ -> null;
            default -> leaf.holdsBytes() ? new BytesOrder(leaf) : new WordOrder(leaf);
        };
    }

    /// The range of one value or more. A key of more than [#MOST_BYTES] is only the start of its value.
    Range rangeOf(Vec values, int count);

    /// What a file may state as the bounds of a range, or null if it should state none.
    @Nullable
    Range bounds(Range range);

    /// One of those bounds, as statistics hold it.
    byte[] plain(byte[] key);
}
