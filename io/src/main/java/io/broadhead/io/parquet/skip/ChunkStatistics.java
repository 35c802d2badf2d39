package io.broadhead.io.parquet.skip;

import io.broadhead.engine.column.Vec;
import io.broadhead.expr.BroadheadException;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Scalar;
import io.broadhead.io.bytes.ByteCursor;
import io.broadhead.io.bytes.ByteSink;
import io.broadhead.io.bytes.Unreadable;
import io.broadhead.io.parquet.encoding.Decoders;
import io.broadhead.io.parquet.encoding.StoredType;
import io.broadhead.io.parquet.schema.Leaf;
import io.broadhead.io.parquet.schema.Shape;
import io.broadhead.lazy.scan.ColumnStatistics;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/// Reads what the statistics of a chunk or a page say. A bound that cannot be trusted is left unknown.
public final class ChunkStatistics {
    private ChunkStatistics() {}

    /// `leaf` is not repeated.
    public static ColumnStatistics of(Leaf leaf, RowGroup group) {
        return of(leaf, statisticsIn(leaf, group), group.num_rows);
    }

    /// The statistics of so many entries.
    public static ColumnStatistics of(Leaf leaf, Statistics statistics, long entries) {
        boolean optional = leaf.levels().definition() > 0;
        Scalar min = null;
        Scalar max = null;
        if (leaf.ordered() && (statistics.isSetMin_value() || statistics.isSetMax_value())) {
            min = bound(leaf.stored(), statistics.getMin_value());
            max = bound(leaf.stored(), statistics.getMax_value());
        } else if (comparesSigned(leaf.stored())) {
            min = bound(leaf.stored(), statistics.getMin());
            max = bound(leaf.stored(), statistics.getMax());
        }
        // A writer that let a NaN into one bound compared with it for the other.
        boolean spoiled = isNan(min) || isNan(max);
        OptionalLong nulls = nulls(leaf, statistics, entries);
        return new ColumnStatistics(
                spoiled ? null : min,
                spoiled ? null : max,
                nulls.isEmpty() || nulls.getAsLong() > 0,
                !optional || nulls.isEmpty() || nulls.getAsLong() < entries);
    }

    /// The nulls of a column in all these row groups, if it is one leaf and each of them surely says.
    public static OptionalLong nulls(Shape column, List<RowGroup> groups) {
        if (!(column instanceof Leaf leaf)) {
            return OptionalLong.empty();
        }
        long total = 0;
        for (RowGroup group : groups) {
            OptionalLong nulls = nulls(leaf, statisticsIn(leaf, group), group.num_rows);
            if (nulls.isEmpty()) {
                return nulls;
            }
            total += nulls.getAsLong();
        }
        return OptionalLong.of(total);
    }

    private static OptionalLong nulls(Leaf leaf, Statistics statistics, long entries) {
        if (leaf.levels().definition() == 0 || entries == 0) {
            return OptionalLong.of(0);
        }
        long stated = statistics.null_count;
        return leaf.countsNulls() && statistics.isSetNull_count() && stated >= 0 && stated <= entries
                ? OptionalLong.of(stated)
                : OptionalLong.empty();
    }

    private static Statistics statisticsIn(Leaf leaf, RowGroup group) {
        return Objects.requireNonNullElseGet(leaf.chunkIn(group).statistics, Statistics::new);
    }

    /// The older `min` and `max` fields were found by signed comparison, whatever the type.
    private static boolean comparesSigned(StoredType stored) {
        return !(stored.type() instanceof DataType.Nothing)
                && switch (stored.physical()) {
                    case BOOLEAN, FLOAT, DOUBLE -> true;
                    case INT32, INT64 -> !(stored.type() instanceof DataType.Int integer) || integer.signed();
                    case INT96, BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> false;
                };
    }

    private static boolean isNan(@Nullable Scalar bound) {
        return bound != null && bound.dtype() instanceof DataType.Floating && Double.isNaN(bound.asDouble());
    }

    private static @Nullable Scalar bound(StoredType stored, byte @Nullable [] bytes) {
        if (bytes == null) {
            return null;
        }
        ByteSink plain = new ByteSink();
        if (stored.physical() == Type.BYTE_ARRAY) {
            plain.put(bytes.length, Integer.BYTES);
        } else if (bytes.length != (stored.physical() == Type.BOOLEAN ? 1 : stored.width())) {
            return null;
        }
        plain.put(bytes, 0, bytes.length);
        try {
            Vec value = Decoders.readAll(stored, ByteCursor.ofCopy(plain.array(), 0, plain.size()), 1);
            return Scalar.of(stored.type(), value.get(0));
        } catch (Unreadable | BroadheadException _) {
            // Such as a string that was cut in the middle of a character, or a time beyond java.time.
            return null;
        }
    }
}
