package io.broadhead;

import static io.broadhead.Nests.*;
import static io.broadhead.expr.Exprs.col;
import static io.broadhead.expr.Exprs.desc;
import static io.broadhead.expr.Exprs.lit;
import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.expr.DataType;
import io.broadhead.expr.Scalar;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NestedStorageTest {
    private static final DataType DEEP = DataType.list(DataType.list(POINT));

    private static Object deep(int row) {
        return row % 7 == 0
                ? null
                : of(
                        row % 5 == 0 ? null : of(),
                        of(
                                point(row, of("a string too long for a view " + row, null)),
                                null,
                                point(null, row % 3 == 0 ? null : of())));
    }

    private static DataFrame deepFrame(int rows) {
        return DataFrame.of(
                Series.ofLong("row", LongStream.range(0, rows).toArray()),
                series(
                        "deep",
                        DEEP,
                        IntStream.range(0, rows)
                                .mapToObj(NestedStorageTest::deep)
                                .toArray()));
    }

    @Test
    void valuesComeBackAsListsAndMaps() {
        assertThat(series("p", POINT, point(1, of("a", null)), null, Map.of("x", 2))
                        .toList())
                .containsExactly(point(1, of("a", null)), null, point(2, null));
    }

    @Test
    void aFilterCarriesNestedValues() {
        assertThat(deepFrame(5000)
                        .filter(col("row").mod(11).eq(3))
                        .column("deep")
                        .toList())
                .isEqualTo(IntStream.range(0, 5000)
                        .filter(row -> row % 11 == 3)
                        .mapToObj(NestedStorageTest::deep)
                        .toList());
    }

    @Test
    void aSortAndATopKCarryNestedValues() {
        List<Object> reversed =
                IntStream.range(0, 5000).mapToObj(row -> deep(4999 - row)).toList();
        LazyFrame sorted = deepFrame(5000).lazy().sort(desc("row"));
        assertThat(sorted.collect().column("deep").toList()).isEqualTo(reversed);
        assertThat(sorted.head(20).collect().column("deep").toList()).isEqualTo(reversed.subList(0, 20));
    }

    @Test
    void aNullIndexTakesANullStruct() {
        assertThat(series("p", POINT, point(1, of("a")), point(2, of()))
                        .take(series("i", DataType.INT64, 1, null, 0, 0))
                        .toList())
                .containsExactly(point(2, of()), null, point(1, of("a")), point(1, of("a")));
    }

    @Test
    void ipcKeepsNestedValues(@TempDir Path folder) {
        deepFrame(5000).write(folder.resolve("deep.arrow"));
        assertThat(DataFrame.read(folder.resolve("deep.arrow"))).isEqualTo(deepFrame(5000));
    }

    @Test
    void parquetKeepsThem(@TempDir Path folder) {
        deepFrame(5000).write(folder.resolve("deep.parquet"));
        assertThat(DataFrame.read(folder.resolve("deep.parquet"))).isEqualTo(deepFrame(5000));
    }

    @Test
    void aJoinKeyThatDoesNotFitTheOthersTypeMatchesNoNull() {
        DataFrame whole = DataFrame.of(series("k", INTS, of(Long.MAX_VALUE - 1), of(2)));
        DataFrame real = DataFrame.of(series("k", DataType.list(DataType.FLOAT64), of((Object) null), of(2.0)));
        assertThat(whole.join(real, Join.semi().on("k")).column("k").toList()).isEqualTo(of(of(2)));
    }

    @Test
    void joinsWindowsAndConcatCarryNestedValues() {
        DataFrame frame = deepFrame(9);
        DataFrame wanted = DataFrame.of(Series.ofLong("row", 8, 20, 1));
        assertThat(wanted.join(frame, Join.left().on("row")).column("deep").toList())
                .containsExactly(deep(8), null, deep(1));
        assertThat(frame.head(3).select(col("deep").shift(1)).column("deep").toList())
                .containsExactly(null, deep(0), deep(1));
        assertThat(DataFrame.concat(frame.slice(8, 1), frame.slice(1, 1))
                        .column("deep")
                        .toList())
                .containsExactly(deep(8), deep(1));
    }

    @Test
    void planJsonKeepsNestedLiteralsAndExplode() {
        LazyFrame query = deepFrame(3)
                .lazy()
                .filter(col("deep").ne(lit(Scalar.of(DEEP, deep(1)))))
                .explode("deep");
        assertThat(LazyFrame.fromJson(query.toJson(), query.sources())).isEqualTo(query);
    }
}
