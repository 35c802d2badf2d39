package io.broadhead;

import static io.broadhead.expr.Exprs.col;
import static io.broadhead.expr.Exprs.element;
import static io.broadhead.expr.Exprs.lit;
import static io.broadhead.expr.Exprs.when;
import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.expr.DataType;
import io.broadhead.expr.Expr;
import io.broadhead.expr.ListOps;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/// The functions that read elements, against plain Java, on enough lists of enough lengths to cross every block, group
/// and batch. The elements lie side by side or scattered, stored or just computed.
class ListShapesTest {
    private static final int ROWS = 2_500;
    private static final int[] EDGES = {7, 8, 9, 16, 17, 48, 49, 128, 129, 2_047, 2_048, 4_100};

    private final Random random = new Random(8);

    record Kind(String name, DataType type, Function<Random, Object> draw) {
        @Override
        public String toString() {
            return name;
        }
    }

    static Stream<Arguments> kinds() {
        return Stream.of(
                        new Kind("small", DataType.INT64, dice -> dice.nextLong(-20, 20)),
                        new Kind("large", DataType.INT64, dice -> dice.nextLong() >> dice.nextInt(7, 64)),
                        new Kind("narrow", DataType.INT32, dice -> dice.nextInt() >> dice.nextInt(32)),
                        new Kind("floats", DataType.FLOAT64, dice -> dice.nextInt(-40, 40) / 4.0),
                        new Kind("short strings", DataType.STRING, dice -> word(dice, 8)),
                        new Kind("strings", DataType.STRING, dice -> word(dice, 20)))
                .flatMap(kind -> Stream.of(Arguments.of(kind, false), Arguments.of(kind, true)));
    }

    private static String word(Random dice, int bound) {
        int length = dice.nextInt(bound);
        return "a".repeat(length / 2) + (dice.nextBoolean() ? "b" : "\0").repeat(length - length / 2);
    }

    @ParameterizedTest
    @MethodSource("kinds")
    void eachFunctionAgreesWithJava(Kind kind, boolean holes) {
        List<List<Object>> lists =
                Stream.generate(() -> list(kind, holes)).limit(ROWS).toList();
        List<Object> values =
                Stream.generate(() -> kind.draw.apply(random)).limit(ROWS).toList();
        DataFrame frame =
                DataFrame.of(Series.of("a", DataType.list(kind.type), lists), Series.of("value", kind.type, values));
        check(frame, col("a"), kind);
        check(frame, col("a").list().reverse(), kind);
        check(frame.filter(col("a").list().len().mod(3).ne(1)), col("a").list().tail(3_000), kind);
    }

    private @Nullable List<Object> list(Kind kind, boolean holes) {
        if (random.nextInt(10) == 0) {
            return null;
        }
        int length =
                random.nextInt(80) == 0 ? EDGES[random.nextInt(random.nextInt(EDGES.length) + 1)] : random.nextInt(7);
        return Stream.generate(() -> holes && random.nextInt(4) == 0 ? null : kind.draw.apply(random))
                .limit(length)
                .toList();
    }

    @SuppressWarnings("unchecked")
    private void check(DataFrame frame, Expr source, Kind kind) {
        Comparator<Object> order = (a, b) -> ((Comparable<Object>) a).compareTo(b);
        Object sought = kind.draw.apply(random);
        Checks checks = new Checks(frame, source);
        ListOps<Expr> list = source.list();
        checks.add(list.min(), (all, _) -> present(all).min(order).orElse(null));
        checks.add(list.max(), (all, _) -> present(all).max(order).orElse(null));
        checks.add(
                list.argMax(),
                (all, _) -> present(all)
                        .max(order)
                        .map(most -> (long) all.indexOf(most))
                        .orElse(null));
        checks.add(
                list.sort(),
                (all, _) -> all.stream().sorted(Comparator.nullsLast(order)).toList());
        checks.add(
                list.sort(true, false),
                (all, _) -> all.stream()
                        .sorted(Comparator.nullsFirst(order.reversed()))
                        .toList());
        checks.add(list.unique(), (all, _) -> all.stream().distinct().toList());
        checks.add(list.nUnique(), (all, _) -> all.stream().distinct().count());
        checks.add(list.contains(lit(sought)), (all, _) -> all.contains(sought));
        checks.add(list.countMatches(col("value")), (all, value) -> (long) Collections.frequency(all, value));
        checks.add(list.get(2, true), (all, _) -> all.size() > 2 ? all.get(2) : null);
        checks.add(list.last(), (all, _) -> all.isEmpty() ? null : all.getLast());
        checks.add(
                list.concat(col("value"), source),
                (all, value) -> Stream.of(all, List.of(value), all)
                        .flatMap(List::stream)
                        .toList());
        checks.add(
                list.filter(element().gt(col("value"))),
                (all, value) -> present(all)
                        .filter(one -> order.compare(one, value) > 0)
                        .toList());
        checks.add(
                list.eval(element().eq(lit(sought))),
                (all, _) -> all.stream()
                        .map(one -> one == null ? null : one.equals(sought))
                        .toList());
        checks.add(
                when(col("value").gt(lit(sought))).then(source).otherwise(list.head(1)),
                (all, value) -> order.compare(value, sought) > 0
                        ? all
                        : all.stream().limit(1).toList());
        checks.add(source.eq(list.reverse()), (all, _) -> all.equals(all.reversed()));
        if (kind.type.equals(DataType.STRING)) {
            checks.add(
                    list.join("+-"),
                    (all, _) -> present(all).map(String.class::cast).collect(Collectors.joining("+-")));
        } else {
            checks.add(
                    list.sum(),
                    (all, _) -> present(all)
                            .map(one -> one instanceof Integer narrow ? (Object) (long) narrow : one)
                            .reduce(ListShapesTest::sum)
                            .orElse(null));
        }
        checks.run();
    }

    private static Stream<Object> present(List<Object> all) {
        return all.stream().filter(Objects::nonNull);
    }

    private static Object sum(Object a, Object b) {
        return a instanceof Long whole ? (Object) Math.addExact(whole, (Long) b) : (Object) ((Double) a + (Double) b);
    }

    /// Calls on some lists, each with what it gives for a list that is not null and the value beside it.
    private static final class Checks {
        private final DataFrame frame;
        private final DataFrame operands;
        private final List<Expr> calls = new ArrayList<>();
        private final List<BiFunction<List<Object>, Object, Object>> rules = new ArrayList<>();

        Checks(DataFrame frame, Expr source) {
            this.frame = frame;
            this.operands = frame.select(source, col("value"));
        }

        void add(Expr call, BiFunction<List<Object>, Object, Object> rule) {
            calls.add(call.alias("call " + calls.size()));
            rules.add(rule);
        }

        @SuppressWarnings("unchecked")
        void run() {
            List<Object> lists = operands.column("a").toList();
            List<Object> values = operands.column("value").toList();
            DataFrame results = frame.select(calls);
            for (int i = 0; i < calls.size(); i++) {
                List<Object> expected = new ArrayList<>();
                for (int row = 0; row < lists.size(); row++) {
                    expected.add(
                            lists.get(row) == null
                                    ? null
                                    : rules.get(i).apply((List<Object>) lists.get(row), values.get(row)));
                }
                assertThat(results.column("call " + i).toList())
                        .as("%s", calls.get(i))
                        .isEqualTo(expected);
            }
        }
    }
}
