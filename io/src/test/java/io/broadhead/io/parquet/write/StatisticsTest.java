package io.broadhead.io.parquet.write;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.engine.column.Column;
import io.broadhead.expr.DataType;
import io.broadhead.io.Tables;
import java.nio.ByteBuffer;
import java.time.Period;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.parquet.format.BoundaryOrder;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.Statistics;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StatisticsTest {
    private static final HexFormat HEX = HexFormat.of();

    private static Statistics statistics(DataType type, Object... values) {
        return WrittenFile.of(Tables.of(type, values)).statistics();
    }

    private static String bounds(DataType type, Object... values) {
        Statistics statistics = statistics(type, values);
        return statistics.isSetMin_value() || statistics.isSetMax_value()
                ? HEX.formatHex(statistics.getMin_value()) + " " + HEX.formatHex(statistics.getMax_value())
                : "none";
    }

    @Test
    void eachTypeIsBoundedInItsOwnOrder() {
        assertThat(bounds(DataType.BOOLEAN, true, false)).isEqualTo("00 01");
        assertThat(bounds(DataType.INT8, 1, -1)).isEqualTo("ffffffff 01000000");
        assertThat(bounds(DataType.UINT32, 1, 4294967295L)).isEqualTo("01000000 ffffffff");
        assertThat(bounds(DataType.FLOAT32, -1, -2, 1)).isEqualTo("000000c0 0000803f");
        assertThat(bounds(DataType.FLOAT16, -1, -2, 1)).isEqualTo("00c0 003c");
        assertThat(bounds(DataType.STRING, "é", "z", "")).isEqualTo(" c3a9");
        assertThat(bounds(DataType.STRING, "a\0", "a", "a\0\0")).isEqualTo("61 610000");
        assertThat(bounds(DataType.decimal(20, 0), 1, -1)).isEqualTo("ff".repeat(16) + " " + "00".repeat(15) + "01");
        assertThat(bounds(DataType.decimal256(40, 0), 1, -1)).isEqualTo("ff".repeat(32) + " " + "00".repeat(31) + "01");
        assertThat(bounds(DataType.INTERVAL, Period.ofDays(1))).isEqualTo("none");
        assertThat(bounds(DataType.INT32, null, null)).isEqualTo("none");
    }

    @Test
    void aZeroCoversBothZerosAndANanLeavesNoBounds() {
        Map.of(DataType.FLOAT16, 2, DataType.FLOAT32, 4, DataType.FLOAT64, 8).forEach((type, width) -> {
            String zeros = "00".repeat(width - 1) + "80 " + "00".repeat(width);
            assertThat(bounds(type, 0.0)).isEqualTo(zeros);
            assertThat(bounds(type, -0.0)).isEqualTo(zeros);
            assertThat(bounds(type, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY))
                    .isNotEqualTo("none");
            assertThat(bounds(type, 4, Double.NaN)).isEqualTo("none");
        });
        Column negativeNan = Column.generate(DataType.FLOAT64, 2, (out, _, _) -> out.longs()[0] = -1);
        WrittenFile file = WrittenFile.of(Tables.of(negativeNan));
        assertThat(file.statistics().isSetMin_value()).isFalse();
        assertThat(file.chunk().isSetColumn_index_offset()).isFalse();
        assertThat(file.chunk().isSetOffset_index_offset()).isTrue();
    }

    @Test
    void everyEntryWithoutAValueCountsAsNull() {
        assertThat(statistics(DataType.list(DataType.INT32), null, List.of(), Arrays.asList(1, null, 2)).null_count)
                .isEqualTo(3);
    }

    private static void assertShortened(String value, String least, String greatest) {
        Statistics statistics = statistics(DataType.STRING, value);
        assertThat(statistics.getMin_value()).isEqualTo(least.getBytes(UTF_8));
        assertThat(statistics.getMax_value()).isEqualTo(greatest.getBytes(UTF_8));
        assertThat(statistics.is_min_value_exact).isEqualTo(least.equals(value));
        assertThat(statistics.is_max_value_exact).isEqualTo(greatest.equals(value));
    }

    @Test
    void longTextIsCutBetweenCharactersAndStillBounded() {
        String last = Character.toString(Character.MAX_CODE_POINT);
        assertShortened("a".repeat(64), "a".repeat(64), "a".repeat(64));
        assertShortened("a".repeat(65), "a".repeat(64), "a".repeat(63) + "b");
        assertShortened("a".repeat(63) + "é", "a".repeat(63), "a".repeat(62) + "b");
        assertShortened("a" + last.repeat(20), "a" + last.repeat(15), "b");
        assertShortened("\uD7FF".repeat(30), "\uD7FF".repeat(21), "\uD7FF".repeat(20) + "\uE000");
        assertThat(bounds(DataType.STRING, last.repeat(20))).isEqualTo("none");
    }

    @Test
    void longBinariesAreCutUnlessTheirWidthIsFixed() {
        byte[] value = HEX.parseHex("07" + "ff".repeat(70));
        assertThat(bounds(DataType.BINARY, (Object) value)).isEqualTo("07" + "ff".repeat(63) + " 08");
        assertThat(bounds(DataType.BINARY, (Object) HEX.parseHex("ff".repeat(70))))
                .isEqualTo("none");
        assertThat(bounds(DataType.fixedBinary(71), (Object) value)).isEqualTo("none");
    }

    private static ColumnIndex index(boolean coded, Object... values) {
        DataType type = coded ? DataType.dictionary(DataType.STRING) : DataType.STRING;
        return WrittenFile.of(Tables.of(type, values), draft -> {
                    draft.pageRows = 2;
                    draft.dictionaries = coded;
                })
                .columnIndex();
    }

    private static String joined(List<ByteBuffer> bounds) {
        return bounds.stream().map(UTF_8::decode).collect(Collectors.joining(","));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theColumnIndexBoundsEachPageAndSaysHowTheyAreOrdered(boolean coded) {
        ColumnIndex index = index(coded, "b", "a", null, null, "c", null, "e", "c");
        assertThat(joined(index.min_values)).isEqualTo("a,,c,c");
        assertThat(joined(index.max_values)).isEqualTo("b,,c,e");
        assertThat(index.null_pages).containsExactly(false, true, false, false);
        assertThat(index.null_counts).containsExactly(0L, 2L, 1L, 0L);
        assertThat(index.boundary_order).isEqualTo(BoundaryOrder.ASCENDING);
        assertThat(index(coded, "d", "c", "b", "a").boundary_order).isEqualTo(BoundaryOrder.DESCENDING);
        assertThat(index(coded, "a", "d", "b", "c").boundary_order).isEqualTo(BoundaryOrder.UNORDERED);
    }
}
