package io.broadhead;

import static io.broadhead.expr.Exprs.col;
import static io.broadhead.expr.Exprs.element;
import static io.broadhead.expr.Exprs.makeMap;
import static io.broadhead.expr.Exprs.struct;
import static io.broadhead.expr.Exprs.when;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.broadhead.expr.DataType;
import io.broadhead.expr.Expr;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// Functions of large stored lists and structs, which need no pipeline, against plain Java.
class WholeNestedColumnsTest {
    private static final int ROWS = 18_000;

    @TempDir
    Path folder;

    /// Row `n` is null for one in eleven, and else has `n % 5` elements, of which one in seven is null.
    private static <T> List<List<T>> lists(IntFunction<T> element) {
        return IntStream.range(0, ROWS)
                .mapToObj(row -> row % 11 == 0
                        ? null
                        : IntStream.range(row, row + row % 5)
                                .mapToObj(n -> n % 7 == 0 ? null : element.apply(n))
                                .toList())
                .toList();
    }

    /// Two chunks, of which the first starts within its buffers.
    private static DataFrame frame(DataType element, List<? extends List<?>> lists) {
        List<List<?>> padded = new ArrayList<>(lists.subList(1, 4));
        padded.addAll(lists.subList(0, 1_001));
        DataFrame first =
                DataFrame.of(Series.of("a", DataType.list(element), padded)).tail(1_001);
        return DataFrame.concat(
                first, DataFrame.of(Series.of("a", DataType.list(element), lists.subList(1_001, ROWS))));
    }

    private static <T> List<Object> each(List<List<T>> lists, Function<List<T>, Object> rule) {
        return lists.stream()
                .map(list -> list == null ? null : rule.apply(list))
                .toList();
    }

    private static <T> List<Object> eachElement(List<List<T>> lists, Function<T, Object> rule) {
        return each(
                lists,
                list -> list.stream()
                        .map(one -> one == null ? null : rule.apply(one))
                        .toList());
    }

    private static List<Object> values(DataFrame frame, Expr expr) {
        return frame.select(expr.alias("result")).column("result").toList();
    }

    @Test
    void anElementIsPickedFromEachLayout() {
        pick(DataType.INT32, n -> -n);
        pick(DataType.INT64, n -> -3_000_000_000L * n);
        pick(DataType.decimal(30, 0), n -> BigDecimal.valueOf(-n, -20).setScale(0));
        pick(DataType.STRING, n -> "x".repeat(n % 17) + n);
        pick(DataType.dictionary(DataType.STRING), n -> "entry " + n % 9);
    }

    private static <T> void pick(DataType element, IntFunction<T> values) {
        List<List<T>> lists = lists(values);
        DataFrame frame = frame(element, lists);
        assertThat(values(frame, col("a").list().get(1, true)))
                .isEqualTo(each(lists, list -> list.size() > 1 ? list.get(1) : null));
        assertThat(values(frame, col("a").list().get(-3, true)))
                .isEqualTo(each(lists, list -> list.size() > 2 ? list.get(list.size() - 3) : null));
        assertThatThrownBy(() -> frame.select(col("a").list().get(0)))
                .hasMessageContaining("a list of 0 elements has none at the index 0")
                .hasMessageContaining("row 5");
    }

    @Test
    void wordsAreReducedWhereTheyLie() {
        Random random = new Random(4);
        List<List<Long>> lists = IntStream.range(0, ROWS)
                .mapToObj(row -> row % 11 == 0
                        ? null
                        : random.longs(row / 8 % 20)
                                .map(word -> word >> 6)
                                .boxed()
                                .toList())
                .toList();
        DataFrame frame = frame(DataType.INT64, lists);
        assertThat(values(frame, col("a").list().sum()))
                .isEqualTo(
                        each(lists, list -> list.stream().reduce(Math::addExact).orElse(null)));
        assertThat(values(frame, col("a").list().min()))
                .isEqualTo(each(lists, list -> list.stream().reduce(Math::min).orElse(null)));
        assertThat(values(frame, col("a").list().max()))
                .isEqualTo(each(lists, list -> list.stream().reduce(Math::max).orElse(null)));
    }

    @Test
    void onlyATotalThatDoesNotFitRaises() {
        List<List<Long>> lists = new ArrayList<>(Collections.nCopies(ROWS, List.of(1L)));
        lists.set(7_000, List.of(Long.MAX_VALUE, Long.MAX_VALUE, Long.MIN_VALUE));
        lists.set(6_000, List.of());
        assertThat(values(frame(DataType.INT64, lists), col("a").list().max()))
                .isEqualTo(each(lists, list -> list.stream().reduce(Math::max).orElse(null)));
        assertThat(values(frame(DataType.INT64, lists), col("a").list().sum()).get(7_000))
                .isEqualTo(Long.MAX_VALUE - 1);
        for (List<Long> beyond : List.of(List.of(Long.MAX_VALUE, 1L), List.of(0L, 0L, -1L, Long.MIN_VALUE))) {
            lists.set(9_000, beyond);
            assertThatThrownBy(() ->
                            frame(DataType.INT64, lists).select(col("a").list().sum()))
                    .hasMessageContaining("the sum of a list overflows i64")
                    .hasMessageContaining("row 9000");
        }
    }

    @Test
    void elementsAreComputedAndCastUnderTheSameSpans() {
        List<List<Long>> lists = lists(n -> (long) n);
        DataFrame frame = frame(DataType.INT64, lists);
        DataFrame doubled = frame.select(col("a").list().eval(element().mul(2)));
        List<Object> expected = eachElement(lists, n -> 2 * n);
        assertThat(doubled.column("a").toList()).isEqualTo(expected);
        assertThat(values(frame, col("a").cast(DataType.list(DataType.FLOAT64))))
                .isEqualTo(eachElement(lists, Long::doubleValue));
        assertThat(values(frame, col("a").list().eval(element().gt(9_000))))
                .isEqualTo(eachElement(lists, n -> n > 9_000));
        assertThatThrownBy(() -> frame.select(col("a").cast(DataType.list(DataType.INT8))))
                .hasMessageContaining("cannot cast 128");

        assertThat(values(doubled, col("a").list().last()))
                .isEqualTo(each(lists, list -> list.isEmpty() || list.getLast() == null ? null : 2 * list.getLast()));
        assertThat(doubled.reverse().column("a").toList()).isEqualTo(expected.reversed());
        doubled.write(folder.resolve("a.parquet"));
        doubled.write(folder.resolve("a.arrow"));
        for (String file : List.of("a.parquet", "a.arrow")) {
            assertThat(LazyFrame.scan(folder.resolve(file))
                            .collect()
                            .column("a")
                            .toList())
                    .isEqualTo(expected);
        }
    }

    @Test
    void anElementThatNoListUsesNeverRaises() {
        List<List<Long>> lists = IntStream.range(0, ROWS)
                .mapToObj(row -> List.of(1L, 2L, Long.MAX_VALUE))
                .toList();
        DataFrame heads = frame(DataType.INT64, lists).select(col("a").list().head(2));
        assertThat(values(heads, col("a").list().eval(element().add(1)))).containsOnly(List.of(2L, 3L));
    }

    @Test
    void structsAndMapsAreBuiltAndTakenApart() {
        List<List<Long>> lists = lists(n -> (long) n);
        DataFrame frame = frame(DataType.INT64, lists).withRowIndex("n");
        DataFrame structs = frame.select(
                struct("n", "a").alias("whole"),
                when(col("n").mod(2).eq(0))
                        .then(struct("n", "a"))
                        .otherwise(null)
                        .alias("even"),
                makeMap(
                                col("a").list().dropNulls(),
                                col("a").list()
                                        .dropNulls()
                                        .list()
                                        .eval(element().neg()))
                        .alias("map"));
        assertThat(values(
                        structs,
                        col("whole").struct().renameFields("x", "y").struct().field("y")))
                .isEqualTo(lists);
        assertThat(values(structs.tail(ROWS - 2), col("even").struct().field("n")))
                .isEqualTo(LongStream.range(2, ROWS)
                        .mapToObj(n -> n % 2 == 0 ? n : null)
                        .toList());
        Expr added = col("whole")
                .struct()
                .withFields(
                        col("even").struct().field("n"),
                        col("whole").struct().field("n").alias("m"));
        assertThat(structs.select(added).unnest("whole").slice(3, 1).columns().stream()
                        .map(column -> column.toList().getFirst()))
                .containsExactly(null, List.of(3L, 4L, 5L), 3L);
        assertThat(values(
                                structs,
                                col("even")
                                        .struct()
                                        .withFields(col("map"))
                                        .struct()
                                        .field("map"))
                        .get(3))
                .isNull();
        assertThat(values(structs, col("map").map().keys()))
                .isEqualTo(each(
                        lists, list -> list.stream().filter(Objects::nonNull).toList()));
        assertThat(values(structs, col("map").map().values()))
                .isEqualTo(each(
                        lists,
                        list -> list.stream()
                                .filter(Objects::nonNull)
                                .map(n -> -n)
                                .toList()));
    }
}
