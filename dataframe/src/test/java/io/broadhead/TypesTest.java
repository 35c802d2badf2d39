package io.broadhead;

import static io.broadhead.Nests.*;
import static io.broadhead.expr.Exprs.*;
import static io.broadhead.expr.TimeUnit.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.broadhead.expr.ByteString;
import io.broadhead.expr.CalendarInterval;
import io.broadhead.expr.ComputeException;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Expr;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.LimitException;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.Schema;
import java.io.ByteArrayOutputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Period;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class TypesTest {
    private static final DataType LEVEL = DataType.enumOf(List.of("low", "mid", "high"));
    private static final DataType HUGE = DataType.decimal256(50, 2);
    private static final DataType PAIRS = DataType.map(DataType.STRING, DataType.INT64);
    private static final DataType EITHER =
            DataType.denseUnion(Schema.of(List.of("n", "s"), List.of(DataType.INT64, DataType.STRING)));

    private static ByteString hex(String digits) {
        return ByteString.of(HexFormat.of().parseHex(digits));
    }

    private static Arguments cast(DataType from, Object value, DataType to, Object expected) {
        return Arguments.of(from, value, to, expected);
    }

    /// A cast whose result is null here must fail.
    static Stream<Arguments> casts() {
        return Stream.of(
                cast(DataType.FLOAT64, 0.1, DataType.FLOAT16, 0x1.998p-4f),
                cast(DataType.FLOAT64, 1 + 0x1p-11, DataType.FLOAT16, 1f),
                cast(DataType.FLOAT64, 1 + 0x1p-11 + 0x1p-40, DataType.FLOAT16, 1 + 0x1p-10f),
                cast(DataType.FLOAT64, 0x1.8p-25, DataType.FLOAT16, 0x1p-24f),
                cast(DataType.FLOAT32, 65519f, DataType.FLOAT16, 65504f),
                cast(DataType.FLOAT32, 65520f, DataType.FLOAT16, null),
                cast(DataType.INT64, 2049, DataType.FLOAT16, null),
                cast(DataType.STRING, "é", DataType.BINARY, hex("c3a9")),
                cast(DataType.BINARY, hex("c3a9"), DataType.LARGE_STRING, "é"),
                cast(DataType.BINARY, hex("c3"), DataType.STRING, null),
                cast(DataType.BINARY, hex("c3"), DataType.dictionary(DataType.fixedBinary(2)), null),
                cast(DataType.DATE64, LocalDate.of(1970, 1, 3), DataType.INT64, 172_800_000L),
                cast(DataType.INT64, -86_400_000, DataType.DATE64, LocalDate.of(1969, 12, 31)),
                cast(DataType.INT64, 5, DataType.DATE64, null),
                cast(DataType.INT32, 86_399, DataType.time(SECOND), LocalTime.of(23, 59, 59)),
                cast(DataType.INT32, 86_400, DataType.time(SECOND), null),
                cast(DataType.INT32, -1, DataType.time(SECOND), null),
                cast(DataType.time(SECOND), LocalTime.NOON, DataType.time(NANOSECOND), LocalTime.NOON),
                cast(DataType.time(MILLISECOND), LocalTime.NOON.plusNanos(1_000_000), DataType.time(SECOND), null),
                cast(DataType.duration(MILLISECOND), Duration.ofMillis(-1500), DataType.INT64, -1500L),
                cast(
                        DataType.duration(MILLISECOND),
                        Duration.ofSeconds(-2),
                        DataType.duration(SECOND),
                        Duration.ofSeconds(-2)),
                cast(DataType.duration(SECOND), Duration.ofDays(200_000), DataType.duration(NANOSECOND), null),
                cast(DataType.INTERVAL, Period.ofYears(-1), DataType.INTERVAL_MONTHS, new CalendarInterval(-12, 0, 0)),
                cast(DataType.INTERVAL, Period.ofDays(1), DataType.INTERVAL_MONTHS, null),
                cast(DataType.INTERVAL, Duration.ofNanos(1), DataType.INTERVAL_DAY_TIME, null),
                cast(DataType.INTERVAL, Duration.ofMillis(1L << 31), DataType.INTERVAL_DAY_TIME, null),
                cast(DataType.STRING, "mid", LEVEL, "mid"),
                cast(DataType.STRING, "none", LEVEL, null),
                cast(LEVEL, "high", DataType.STRING, "high"),
                cast(LEVEL, "high", DataType.enumOf(List.of("high")), "high"),
                cast(DataType.STRING, "-1e47", HUGE, new BigDecimal("-1e47").setScale(2)),
                cast(DataType.STRING, "1e48", HUGE, null),
                cast(DataType.FLOAT32, 0.125f, HUGE, new BigDecimal("0.12")),
                cast(
                        DataType.UINT64,
                        new BigInteger("18446744073709551615"),
                        HUGE,
                        new BigDecimal("18446744073709551615.00")),
                cast(HUGE, -700, DataType.INT16, (short) -700),
                cast(HUGE, 7.5, DataType.INT16, null),
                cast(HUGE, 7.5, DataType.decimal32(3, 1), new BigDecimal("7.5")),
                cast(HUGE, 7.55, DataType.decimal256(60, 1), null),
                cast(HUGE, new BigDecimal("1e45"), DataType.FLOAT64, 1e45),
                cast(DataType.list(DataType.INT64), of(1, 2), DataType.fixedList(DataType.INT8, 2), of((byte) 1, (byte)
                        2)),
                cast(DataType.list(DataType.INT64), of(1, 2, 3), DataType.fixedList(DataType.INT64, 2), null),
                cast(PAIRS, Map.of("a", 1), DataType.map(DataType.STRING, DataType.STRING), Map.of("a", "1")),
                cast(PAIRS, Map.of("a", 1), DataType.map(DataType.INT64, DataType.INT64), null));
    }

    @ParameterizedTest
    @MethodSource("casts")
    void aCastGivesTheValueOrFailsWhereTryCastGivesNull(DataType from, Object value, DataType to, Object expected) {
        Series source = series("x", from, value, null);
        assertThat(source.tryCast(to).dtype()).isEqualTo(to);
        assertThat(source.tryCast(to).toList()).containsExactly(expected, null);
        if (expected == null) {
            assertThatThrownBy(() -> source.cast(to))
                    .isInstanceOf(ComputeException.class)
                    .hasMessageContaining("cannot cast");
        } else {
            assertThat(source.cast(to).toList()).containsExactly(expected, null);
        }
    }

    @Test
    void aTypeTakesOnlyItsOwnValues() {
        Map.of(
                        DataType.NULL,
                        true,
                        DataType.fixedBinary(2),
                        new byte[1],
                        DataType.time(SECOND),
                        LocalTime.MAX,
                        DataType.INTERVAL_MONTHS,
                        Period.ofDays(1),
                        LEVEL,
                        "none",
                        DataType.fixedList(DataType.INT64, 1),
                        of(1, 2),
                        PAIRS,
                        Collections.singletonMap(null, 1),
                        EITHER,
                        Map.entry("x", 1),
                        DataType.decimal32(2, 0),
                        100)
                .forEach((type, value) -> assertThatThrownBy(() -> Scalar.of(type, value))
                        .isInstanceOf(InvalidQueryException.class)
                        .hasMessageStartingWith(type + " cannot hold"));
    }

    @Test
    void javaValuesAreLiterals() {
        assertThat(Stream.of(
                                new byte[] {0, -1},
                                LocalTime.NOON,
                                Duration.ofNanos(-1),
                                Period.of(1, 2, -3),
                                new BigDecimal("1e39"))
                        .map(value -> lit(value).toSExpr()))
                .containsExactly(
                        "(lit binary 0x00ff)",
                        "(lit (time us) 12:00:00)",
                        "(lit (duration ns) PT-0.000000001S)",
                        "(lit interval P14M-3DT0S)",
                        "(lit (decimal256 40 0) 1" + "0".repeat(39) + ")");
    }

    @Test
    void unitsAndScalesMeetInComparisons() {
        assertThat(series("d", DataType.duration(SECOND), Duration.ofSeconds(1), Duration.ofSeconds(Long.MAX_VALUE))
                        .gt(Duration.ofMillis(1001).plusNanos(1))
                        .toList())
                .containsExactly(false, true);
        assertThat(series("t", DataType.time(SECOND), LocalTime.NOON)
                        .lt(LocalTime.NOON.plusNanos(1))
                        .toList())
                .containsExactly(true);
        Series huge = series("h", HUGE, -1, 0.05, new BigDecimal("1e40"));
        assertThat(huge.gt(0).toList()).containsExactly(false, true, true);
        assertThat(huge.eq(0.05).toList()).containsExactly(false, true, false);
    }

    @Test
    void anEnumOrdersAsItsCategoriesAreListed() {
        Series levels = series("level", LEVEL, "high", null, "low");
        assertThat(levels.ge("mid").toList()).containsExactly(true, null, false);
        assertThat(levels.fillNull("mid")).isEqualTo(series("level", LEVEL, "high", "mid", "low"));
        assertThatThrownBy(() -> levels.eq("hihg"))
                .isInstanceOf(InvalidQueryException.class)
                .hasMessageContaining("cannot hold the String \"hihg\"");
    }

    @Test
    void aNullColumnTakesTheTypeBesideIt() {
        Series nothing = series("x", DataType.NULL, null, null);
        assertThat(nothing.add(1)).isEqualTo(series("x", DataType.INT64, null, null));
        assertThat(nothing.fillNull(List.of("a")).toList()).containsExactly(of("a"), of("a"));
        assertThat(nothing.cast(PAIRS)).isEqualTo(series("x", PAIRS, null, null));
    }

    @Test
    void aFunctionRefusesATypeThatItDoesNotTake() {
        LazyFrame frame = DataFrame.of(
                        series("i", DataType.INTERVAL),
                        series("e", LEVEL),
                        series("u", EITHER),
                        series("b", DataType.BINARY))
                .lazy();
        for (Expr call : List.of(
                col("i").lt(col("i")),
                col("e").add(1),
                col("e").cast(DataType.INT8),
                col("u").sum(),
                col("u").cast(DataType.STRING),
                col("b").cast(DataType.DATE))) {
            assertThatThrownBy(() -> frame.select(call).schema())
                    .as("%s", call)
                    .isInstanceOf(InvalidQueryException.class);
        }
    }

    @Test
    void aMapIsAListOfEntriesWhoseKeysMayRepeat() {
        DataType entries = DataType.list(
                DataType.struct(Schema.of(List.of("key", "value"), List.of(DataType.STRING, DataType.INT64))));
        Series lists = series("m", entries, of(Map.of("key", "a", "value", 1), Map.of("key", "a", "value", 2)), null);
        Series maps = lists.cast(PAIRS);
        assertThat(maps.list().len().toList()).containsExactly(2L, null);
        assertThat(maps.cast(entries)).isEqualTo(lists);
        assertThatThrownBy(() -> maps.get(0))
                .isInstanceOf(ComputeException.class)
                .hasMessageContaining("has the key a twice");
    }

    @Test
    void concatMeetsInWhatTwoLayoutsShare() {
        DataFrame views = DataFrame.of(
                series("s", DataType.STRING_VIEW, "a"),
                series("l", DataType.largeList(DataType.LARGE_STRING), of("b"), null)
                        .head(1),
                series("n", DataType.NULL, (Object) null));
        DataFrame plain = DataFrame.of(
                series("s", DataType.STRING, "c"),
                series("l", DataType.list(DataType.STRING), (Object) null),
                series("n", DataType.FLOAT16, 1));
        assertThat(DataFrame.concat(views, plain))
                .isEqualTo(DataFrame.of(
                        series("s", DataType.STRING, "a", "c"),
                        series("l", DataType.list(DataType.STRING), of("b"), null),
                        series("n", DataType.FLOAT16, null, 1)));
    }

    @Test
    void valuesAndTypesAreShown() {
        assertThat(DataFrame.of(
                                series("b", DataType.fixedBinary(2), hex("00ff")),
                                series("t", DataType.time(SECOND), LocalTime.NOON),
                                series("m", PAIRS, Map.of("a", 1)),
                                series("u", EITHER, Map.entry("s", "x")))
                        .toString())
                .contains(
                        "fixed_binary(2)",
                        "0x00ff",
                        "time(s)",
                        "12:00:00",
                        "map[str,i64]",
                        "{\"a\": 1}",
                        "union[2]",
                        "s(\"x\")");
    }

    /// pyarrow cannot show these two intervals to Python, so the bytes are those of Arrow's format.
    @Test
    void intervalsAreWrittenFieldByField() {
        assertThat(streamOf(
                        series("i", DataType.INTERVAL_DAY_TIME, new CalendarInterval(0, -2, 0x01020304 * 1_000_000L))))
                .contains("feffffff04030201");
        assertThat(streamOf(series("i", DataType.INTERVAL_MONTHS, Period.ofMonths(0x01020304), Period.ofMonths(-2))))
                .contains("04030201feffffff");
    }

    private static String streamOf(Series column) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        column.toFrame().writeIpcStream(bytes);
        return HexFormat.of().formatHex(bytes.toByteArray());
    }

    @Test
    void narrowIndicesAndRunEndsNeverWrap(@TempDir Path folder) {
        Series numbers = Series.ofLong("x", LongStream.range(0, 70_000).toArray());
        assertThatThrownBy(() -> streamOf(numbers.head(129).cast(DataType.dictionary(DataType.INT64, DataType.INT8))))
                .isInstanceOf(LimitException.class)
                .hasMessageContaining("the column \"x\" has 129 distinct values");
        DataType shortRuns = DataType.runEnds(DataType.INT64, DataType.INT16);
        DataFrame runs = numbers.floorDiv(1000).cast(shortRuns).toFrame();
        runs.write(folder.resolve("runs.arrow"));
        assertThat(folder.resolve("runs.arrow").toFile()).size().isLessThan(4000);
        assertThat(DataFrame.read(folder.resolve("runs.arrow"))).isEqualTo(runs);
        assertThatThrownBy(() -> streamOf(series("x", DataType.list(shortRuns), Collections.nCopies(40_000, 1), null)))
                .isInstanceOf(LimitException.class)
                .hasMessageContaining("wider run ends");
    }
}
