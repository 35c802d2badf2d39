package io.broadhead.benchmarks.worker;

import io.broadhead.Series;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// What stands for the result of one function: its length, and then values from all over it.
///
/// Engines differ in the types that they give, so every number is a float, every time or duration is the text of its
/// microseconds, and a list is its elements with bars between them.
public final class Sample {
    private static final int STRIDE = 9973;

    private Sample() {}

    public static List<List<Object>> of(Series result) {
        return rows(
                result.length(),
                LongStream.iterate(0, row -> row < result.length(), row -> row + STRIDE)
                        .mapToObj(row -> cell(result.get(row))));
    }

    static List<List<Object>> of(Statement statement, String query) throws SQLException {
        String sql = """
                SELECT count(*), list(v ORDER BY p) FILTER (p %% %d = 0)
                FROM (SELECT row_number() OVER () - 1 AS p, v FROM (%s) AS result(v))
                """.formatted(STRIDE, query);
        try (ResultSet result = statement.executeQuery(sql)) {
            result.next();
            return rows(result.getLong(1), elements(result.getArray(2)).map(Sample::cell));
        }
    }

    private static Stream<@Nullable Object> elements(java.sql.Array array) {
        try {
            return Arrays.stream((@Nullable Object[]) array.getArray());
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    private static List<List<Object>> rows(long length, Stream<Object> cells) {
        return Stream.concat(Stream.of((double) length), cells)
                .map(List::<Object>of)
                .toList();
    }

    private static Object cell(@Nullable Object value) {
        return switch (value) {
            case Number number -> Worker.cell(number.doubleValue());
            case java.sql.Timestamp time -> cell(time.toLocalDateTime());
            case java.sql.Date date -> cell(date.toLocalDate());
            case LocalDate date -> cell(date.atStartOfDay());
            case LocalDateTime time -> cell(time.toInstant(ZoneOffset.UTC));
            case OffsetDateTime time -> cell(time.toInstant());
            case Instant time -> cell(Duration.between(Instant.EPOCH, time));
            case Duration span -> Long.toString(span.toNanos() / 1000);
            case java.sql.Array array -> cell(elements(array).toList());
            case List<?> list -> list.stream().map(String::valueOf).collect(Collectors.joining("|"));
            case null, default -> String.valueOf(value);
        };
    }
}
