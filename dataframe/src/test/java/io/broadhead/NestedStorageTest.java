package io.broadhead;

import static io.broadhead.Nests.*;
import static io.broadhead.expr.Exprs.col;
import static io.broadhead.expr.Exprs.desc;
import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.expr.DataType;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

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
}
