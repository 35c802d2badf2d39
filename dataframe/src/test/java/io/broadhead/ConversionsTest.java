package io.broadhead;

import static io.broadhead.expr.Exprs.col;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.broadhead.expr.CastOptions;
import io.broadhead.expr.ComputeException;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Expr;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.Schema;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/// The casts of types that the properties do not draw, and the conversions that are not casts.
class ConversionsTest {
    private static final CastOptions NONE = CastOptions.defaults();

    private static DataType struct(String first, DataType firstType, String second, DataType secondType) {
        return DataType.struct(Schema.of(List.of(first, second), List.of(firstType, secondType)));
    }

    @Test
    void eachOptionAllowsOnlyItsOwnLoss() {
        Series reals = Series.ofDouble("x", -1.9, 300.5, Double.NaN);
        assertThat(reals.tryCast(DataType.INT8, NONE.withAllowFloatTruncate(true))
                        .toList())
                .containsExactly((byte) -1, null, null);
        assertThat(reals.tryCast(DataType.INT8, NONE.withAllowIntOverflow(true)).toList())
                .containsOnlyNulls();
        assertThat(reals.cast(DataType.INT8, CastOptions.unsafe()).toList())
                .containsExactly((byte) -1, (byte) 127, (byte) 0);
        assertThatThrownBy(() -> Series.ofLong("n", 1, 300).cast(DataType.INT8, NONE.withAllowFloatTruncate(true)))
                .isInstanceOf(ComputeException.class)
                .hasMessageContainingAll("cannot cast 300 from i64 to i8", "row 1");
    }

    @Test
    void optionsArePrintedInFullOnceOneIsSet() {
        Expr cast =
                col("a").tryCast(DataType.INT8, NONE.withAllowTimeTruncate(true).withAllowTimeOverflow(false));
        assertThat(cast.toSExpr())
                .isEqualTo(
                        "(try_cast (col \"a\") i8 (allow_int_overflow false) (allow_time_truncate true) (allow_time_overflow false)"
                                + " (allow_decimal_truncate false) (allow_float_truncate false) (allow_invalid_utf8 false))");
        assertThat(Expr.parse("(try_cast (col \"a\") i8 (allow_time_truncate true))"))
                .isEqualTo(cast);
    }

    @Test
    void aJoinMatchesAKeyThatHasWrapped() {
        DataFrame facts =
                DataFrame.of(Series.ofLong("k", LongStream.range(256, 20_000).toArray()));
        DataFrame one = DataFrame.of(Series.of("j", DataType.UINT8, 7));
        LazyFrame wrapped = facts.lazy().select(col("k").cast(DataType.UINT8, NONE.withAllowIntOverflow(true)));
        assertThat(wrapped.join(one.lazy(), Join.inner().leftOn("k").rightOn("j"))
                        .collect()
                        .height())
                .isEqualTo(
                        LongStream.range(256, 20_000).filter(k -> k % 256 == 7).count());
    }

    @Test
    void bytesAreTextExactlyWhereTheJdkDecodesThem() {
        int[] units = {
            0x41, 0x41, 0x80, 0x8F, 0x90, 0x9F, 0xA0, 0xBF, 0xC1, 0xC2, 0xDF, 0xE0, 0xE1, 0xED, 0xF0, 0xF4, 0xF5
        };
        Random random = new Random(1);
        List<byte[]> rows = Stream.generate(() -> {
                    byte[] bytes = new byte[random.nextInt(13)];
                    int ascii = bytes.length - random.nextInt(5);
                    IntStream.range(0, bytes.length)
                            .forEach(i -> bytes[i] = (byte) (i < ascii ? 'a' : units[random.nextInt(units.length)]));
                    return bytes;
                })
                .limit(20_000)
                .toList();
        assertThat(Series.of("b", DataType.BINARY, rows.toArray())
                        .tryCast(DataType.STRING)
                        .toList())
                .isEqualTo(rows.stream()
                        .map(bytes -> new String(bytes, UTF_8))
                        .map(text -> text.contains("\uFFFD") ? null : text)
                        .toList());
    }

    /// The example of section 3.9 of the Unicode standard, and an encoded surrogate.
    @Test
    void invalidBytesAreReplacedAsUnicodeRecommends() {
        Series bytes = Series.of(
                "b",
                DataType.BINARY,
                HexFormat.of().parseHex("61F18080E180C262806380BF64"),
                HexFormat.of().parseHex("EDA080C3A9"));
        assertThat(bytes.cast(DataType.STRING, NONE.withAllowInvalidUtf8(true)).toList())
                .containsExactly("a???b?c??d".replace('?', '\uFFFD'), "???é".replace('?', '\uFFFD'));
    }

    @Test
    void binariesAndEnumsConvertThroughTheirText() {
        assertThat(Series.ofLong("n", -15)
                        .cast(DataType.BINARY)
                        .cast(DataType.FLOAT64)
                        .toList())
                .containsExactly(-15.0);
        DataType sizes = DataType.enumOf(List.of("small", "a rather long name", ""));
        Series codes = Series.of("s", DataType.STRING, "", null, "a rather long name", "a rather long game")
                .tryCast(sizes);
        assertThat(codes.toPhysical().toList()).containsExactly(2L, null, 1L, null);
        assertThat(codes.cast(DataType.STRING).toList()).containsExactly("", null, "a rather long name", null);
        assertThat(codes.tryCast(DataType.enumOf(List.of(""))).toList()).containsExactly("", null, null, null);
    }

    @Test
    void theLongestDecimalsTakeTheOptionsToo() {
        DataType type = DataType.decimal256(60, 2);
        Series values = Series.of(
                "d",
                type,
                new BigDecimal("-1.99"),
                new BigDecimal(BigInteger.TWO.pow(130).add(BigInteger.TEN)),
                0);
        assertThat(values.tryCast(DataType.INT64).toList()).containsExactly(null, null, 0L);
        assertThat(values.tryCast(DataType.INT64, NONE.withAllowDecimalTruncate(true))
                        .toList())
                .containsExactly(-1L, null, 0L);
        assertThat(values.cast(DataType.INT64, CastOptions.unsafe()).toList()).containsExactly(-1L, 10L, 0L);
        assertThat(values.tryCast(DataType.decimal32(5, 1), CastOptions.unsafe())
                        .toList())
                .containsExactly(new BigDecimal("-1.9"), null, new BigDecimal("0.0"));
        assertThat(values.cast(DataType.BOOLEAN)
                        .cast(type)
                        .cast(DataType.STRING)
                        .toList())
                .containsExactly("1.00", "1.00", "0.00");
    }

    @Test
    void aHalfOverflowsOrRoundsAnIntegerOnlyIfAllowed() {
        assertThat(Series.ofDouble("x", 65_519, 65_520)
                        .tryCast(DataType.FLOAT16)
                        .toList())
                .containsExactly(65_504f, null);
        assertThat(Series.ofLong("n", 2048, 2049).tryCast(DataType.FLOAT16).toList())
                .containsExactly(2048f, null);
        assertThat(Series.ofLong("n", 2049, 65_520)
                        .cast(DataType.FLOAT16, NONE.withAllowFloatTruncate(true))
                        .toList())
                .containsExactly(2048f, Float.POSITIVE_INFINITY);
    }

    @Test
    void aStructsFieldsGoByTheirNames() {
        DataType from = DataType.list(struct("a", DataType.INT64, "b", DataType.INT64));
        Series rows = Series.of("s", from, Arrays.asList(Map.of("a", 1, "b", 300), null), null);
        DataType to = DataType.list(struct("new", DataType.list(DataType.STRING), "b", DataType.INT8));
        assertThat(rows.cast(to, NONE.withAllowIntOverflow(true)))
                .isEqualTo(Series.of("s", to, Arrays.asList(Map.of("b", 44), null), null));
        assertThatThrownBy(() -> rows.cast(to)).hasMessageContaining("cannot cast 300 from i64 to i8");
        assertThatThrownBy(() -> rows.cast(DataType.list(struct("x", DataType.INT64, "y", DataType.INT64))))
                .isInstanceOf(InvalidQueryException.class);
    }

    @Test
    void textIsReadInAnyBase() {
        Series text = Series.ofString("t", "-fF", "0x1", "10");
        assertThat(text.str().toInteger(16, false).toList()).containsExactly(-255L, null, 16L);
        assertThatThrownBy(() -> text.str().toInteger())
                .hasMessageContainingAll("\"-fF\" is no i64 in base 10", "row 0");
        assertThatThrownBy(() -> text.str().toInteger(37)).hasMessageContaining("from 2 to 36, not 37");
        assertThat(Series.ofString("t", "1.5", "1.555", "x").str().toDecimal(2).toList())
                .containsExactly(new BigDecimal("1.50"), null, null);
    }

    @Test
    void aSeriesShrinksOnlyWhereNothingIsLost() {
        assertThat(Series.of("n", DataType.INT64, -129, null).shrinkDtype())
                .isEqualTo(Series.of("n", DataType.INT16, -129, null));
        assertThat(Series.of("n", DataType.UINT32, 255).shrinkDtype().dtype()).isEqualTo(DataType.UINT8);
        assertThat(Series.ofLong("n", 1L << 31).shrinkDtype().dtype()).isEqualTo(DataType.INT64);
        assertThat(Series.ofDouble("x", 0.5, Double.NaN).shrinkDtype().dtype()).isEqualTo(DataType.FLOAT32);
        assertThat(Series.ofDouble("x", 0.5, 0.1).shrinkDtype().dtype()).isEqualTo(DataType.FLOAT64);
    }
}
