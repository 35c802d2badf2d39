package io.broadhead.property.relational;

import io.broadhead.DataFrame;
import io.broadhead.Series;
import io.broadhead.expr.DataType;
import io.broadhead.property.generate.Rows;
import io.broadhead.property.run.DuckDb;
import io.broadhead.property.run.Outcome;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Values in a form that Broadhead and DuckDB agree on. DuckDB holds every time as a count of nanoseconds,
/// since it has no zoned nanoseconds, and it does not keep the sign of a zero.
public final class Cells {
    private Cells() {}

    /// Each row as text, in which numbers of any type are exact.
    public static List<String> of(Outcome.Done table) {
        return IntStream.range(0, table.rows())
                .mapToObj(row -> text(IntStream.range(0, table.schema().size())
                        .mapToObj(column -> withSeconds(
                                table.schema().dtypes().get(column),
                                table.columns().get(column).get(row)))
                        .toList()))
                .toList();
    }

    static String text(@Nullable Object value) {
        return switch (plain(value)) {
            case null -> "null";
            case String text -> '"' + text + '"';
            case List<?> items -> items.stream().map(Cells::text).collect(Collectors.joining(", ", "[", "]"));
            case Float real -> text(real.doubleValue());
            case Double real -> Double.isFinite(real) ? text(new BigDecimal(real)) : real.toString();
            case BigDecimal decimal -> decimal.stripTrailingZeros().toPlainString();
            case Object other -> other.toString();
        };
    }

    /// A table for DuckDB.
    static DataFrame frame(Rows rows) {
        return DataFrame.of(IntStream.range(0, rows.schema().size())
                .mapToObj(i -> {
                    String name = rows.schema().names().get(i);
                    DataType type = Kind.of(name) == Kind.TIME
                            ? DataType.INT64
                            : rows.schema().dtype(name).decoded();
                    return Series.of(
                            name,
                            type,
                            rows.columns().get(i).stream()
                                    .map(scalar -> plain(scalar.value()))
                                    .toList());
                })
                .toList());
    }

    static String literal(Object value) {
        return switch (plain(value)) {
            case String text -> DuckDb.text(text);
            case Double real -> "(" + real + ")::DOUBLE";
            case Object other -> "(" + other + ")";
        };
    }

    static String sqlType(DataType type) {
        return switch (type.decoded()) {
            case DataType.Int(int bits, boolean signed) ->
                (signed ? "" : "U")
                        + Map.of(8, "TINYINT", 16, "SMALLINT", 32, "INTEGER", 64, "BIGINT")
                                .get(bits);
            case DataType.Floating(int bits) -> bits == 32 ? "FLOAT" : "DOUBLE";
            case DataType.Decimal(int precision, int scale) -> "DECIMAL(" + precision + ", " + scale + ")";
            case DataType.Text _ -> "VARCHAR";
            case DataType.Bool _ -> "BOOLEAN";
            default -> "BIGINT";
        };
    }

    /// An outcome holds seconds as counts.
    private static @Nullable Object withSeconds(DataType type, @Nullable Object value) {
        return type.decoded() instanceof DataType.Timestamp && value instanceof Long seconds
                ? Instant.ofEpochSecond(seconds)
                : value;
    }

    private static @Nullable Object plain(@Nullable Object value) {
        return switch (value) {
            case LocalDate date -> plain(date.atStartOfDay());
            case LocalDateTime time -> plain(time.toInstant(ZoneOffset.UTC));
            case Instant instant -> Duration.between(Instant.EPOCH, instant).toNanos();
            case null, default -> value;
        };
    }
}
