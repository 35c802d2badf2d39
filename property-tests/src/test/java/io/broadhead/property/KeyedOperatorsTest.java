package io.broadhead.property;

import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.DataFrame;
import io.broadhead.Join;
import io.broadhead.LazyFrame;
import io.broadhead.ParquetWriteOptions;
import io.broadhead.Pivot;
import io.broadhead.QueryOptions;
import io.broadhead.Series;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Expr;
import io.broadhead.expr.Exprs;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.Schema;
import io.broadhead.property.generate.Conditions;
import io.broadhead.property.generate.Dice;
import io.broadhead.property.generate.EveryType;
import io.broadhead.property.generate.Nesting;
import io.broadhead.property.generate.Rows;
import io.broadhead.property.run.Broadhead;
import io.broadhead.property.run.Frames;
import io.broadhead.property.run.Outcome;
import io.broadhead.property.run.Plainly;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/// Each operator that takes keys gives what plain Java does, with one, two and three keys of each flat type.
class KeyedOperatorsTest {
    private static final String ROW = "row";
    private static final String OTHER = "row_right";
    private static final List<DataType> PACKABLE = List.of(DataType.INT8, DataType.BOOLEAN, DataType.UINT16);

    /// The keys of each row, and a frame that has them beside the row's number.
    private record Side(List<Scalar[]> keys, DataFrame frame) {
        static Side of(Rows rows, Conditions conditions) {
            List<Series> columns = new ArrayList<>(Frames.of(rows, conditions).columns());
            columns.add(Series.ofLong(ROW, LongStream.range(0, rows.count()).toArray()));
            return new Side(
                    IntStream.range(0, rows.count())
                            .mapToObj(row -> rows.columns().stream()
                                    .map(column -> column.get(row))
                                    .toArray(Scalar[]::new))
                            .toList(),
                    DataFrame.of(columns));
        }

        Stream<Integer> rows() {
            return IntStream.range(0, keys.size()).boxed();
        }

        Comparator<Integer> order() {
            return (a, b) -> Arrays.compare(keys.get(a), keys.get(b), Plainly::compare);
        }

        List<Integer> having(Scalar[] key) {
            return rows().filter(row -> Arrays.equals(keys.get(row), key, Plainly::compare))
                    .toList();
        }

        List<Integer> matching(Scalar[] key) {
            return Stream.of(key).anyMatch(Scalar::isNull) ? List.of() : having(key);
        }

        List<Integer> groupOf(int row) {
            return having(keys.get(row));
        }

        Stream<List<Integer>> groups() {
            return rows().map(this::groupOf).distinct();
        }
    }

    private record Trial(Side left, Side right, Conditions conditions, QueryOptions options) {
        /// The right side is short enough to filter the left, and some of its keys have lost their refinement.
        static Trial of(List<DataType> types, Dice dice) {
            List<String> names = List.of("a", "b", "c").subList(0, types.size());
            int count = dice.between(24, 40);
            Rows rows = Nesting.rows(Schema.of(names, types), count, !dice.oneIn(3), dice);
            Rows few = rows.keeping(row -> row % 6 == 0);
            Schema plainer = Schema.of(
                    names,
                    types.stream()
                            .map(type -> dice.oneIn(3) ? type.decoded() : type)
                            .toList());
            Conditions conditions = Conditions.forRows(count, dice);
            return new Trial(
                    Side.of(rows.keeping(row -> row > 0), conditions),
                    Side.of(new Rows(plainer, few.columns()), conditions),
                    new Conditions(0, 0, conditions.morselRows(), conditions.vectors(), Conditions.Stress.POISON),
                    Broadhead.CPU.withOptimizer(!dice.oneIn(4)));
        }

        List<String> names() {
            return left.frame().schema().names().subList(0, left.frame().width() - 1);
        }

        Expr[] keys() {
            return names().stream().map(Exprs::col).toArray(Expr[]::new);
        }

        /// The last column of a result holds these values.
        void check(String operator, Supplier<DataFrame> result, Stream<?> expected) {
            String what = operator + " of " + left.frame().schema() + " and "
                    + right.frame().schema();
            Outcome outcome = Broadhead.run(conditions, result);
            assertThat(outcome).as(what).isInstanceOf(Outcome.Done.class);
            assertThat(((Outcome.Done) outcome).columns().getLast())
                    .as(what)
                    .isEqualTo(expected.map(value -> value instanceof Integer row ? (Object) row.longValue() : value)
                            .toList());
        }

        void check(String operator, LazyFrame query, Stream<?> expected) {
            check(operator, () -> query.collect(options), expected);
        }
    }

    @Property(tries = 1)
    void keyedOperatorsAgreeWithPlainJava(@ForAll Random random) throws IOException {
        Dice dice = new Dice(random);
        List<DataType> flat = EveryType.eachFlat(dice);
        for (DataType type : flat) {
            for (int count = 1; count <= 3; count++) {
                // Beside a narrow integer, keys are packed into one word wherever they can be.
                List<DataType> types = new ArrayList<>(List.of(
                                EveryType.encoded(type, dice),
                                dice.pick(PACKABLE),
                                EveryType.encoded(dice.pick(flat), dice))
                        .subList(0, count));
                Collections.shuffle(types, random);
                Trial trial = Trial.of(types, dice);
                checkOrders(trial);
                checkGroups(trial);
                checkJoins(trial);
                checkSearches(trial, trial.left().frame().lazy());
                // Parquet holds few intervals.
                if (count == 1 && !type.decoded().equals(DataType.INTERVAL)) {
                    checkSkipping(trial);
                }
            }
        }
    }

    private static void checkOrders(Trial trial) {
        Side left = trial.left();
        LazyFrame frame = left.frame().lazy();
        trial.check(
                "sort",
                frame.sort(Stream.of(trial.keys()).map(Exprs::asc).toList()),
                left.rows().sorted(left.order()));
        trial.check(
                "top-k",
                frame.sort(Stream.of(trial.keys())
                                .map(key -> Exprs.desc(key).nullsFirst())
                                .toList())
                        .head(7),
                left.rows().sorted(left.order().reversed()).limit(7));
    }

    private static void checkGroups(Trial trial) {
        Side left = trial.left();
        LazyFrame frame = left.frame().lazy();
        String[] names = trial.names().toArray(String[]::new);
        trial.check(
                "group-by",
                frame.groupBy(trial.keys()).agg(Exprs.col(ROW).max()),
                left.groups().map(List::getLast));
        trial.check("unique", frame.unique(names), left.groups().map(List::getFirst));
        trial.check(
                "a running count",
                frame.select(Exprs.col(ROW).cumCount().over(List.of(trial.keys()))),
                left.rows().map(row -> left.groupOf(row).indexOf(row) + 1));
        trial.check(
                "partitions",
                () -> DataFrame.concat(left.frame().partitionBy(trial.keys()).stream()
                        .map(part -> part.tail(1))
                        .toList()),
                left.groups().map(List::getLast));
        trial.check(
                "pivot",
                () -> left.frame()
                        .withColumns(Exprs.lit("all").alias("on"))
                        .pivot(Pivot.on("on").index(names).values(ROW).agg(Expr::max)),
                left.groups().map(List::getLast));
    }

    private static void checkJoins(Trial trial) {
        Side left = trial.left();
        LazyFrame frame = left.frame().lazy();
        LazyFrame other = trial.right().frame().lazy();
        Function<Integer, List<Integer>> matches =
                row -> trial.right().matching(left.keys().get(row));
        trial.check(
                "an inner join",
                frame.join(other, Join.inner().on(trial.keys()).maintainOrder()).select(OTHER),
                left.rows().map(matches).flatMap(List::stream));
        trial.check(
                "an anti join",
                frame.join(other, Join.anti().on(trial.keys())),
                left.rows().filter(row -> matches.apply(row).isEmpty()));
        List<String> names = trial.names();
        trial.check(
                "an as-of join",
                frame.join(
                                other.withColumns(Exprs.col(ROW).alias(OTHER)),
                                Join.asOf(ROW)
                                        .by(
                                                names.getFirst(),
                                                names.stream().skip(1).toArray(String[]::new)))
                        .select(OTHER),
                left.rows()
                        .map(row -> matches.apply(row).stream()
                                .filter(time -> time <= row)
                                .reduce(Math::max)
                                .orElse(null)));
    }

    /// `frame` has the left side's rows.
    private static void checkSearches(Trial trial, LazyFrame frame) {
        Side left = trial.left();
        trial.check(
                "a semi join",
                frame.join(trial.right().frame().lazy(), Join.semi().on(trial.keys())),
                left.rows()
                        .filter(row ->
                                !trial.right().matching(left.keys().get(row)).isEmpty()));
        List<Scalar> wanted = trial.right().keys().stream()
                .map(key -> key[0])
                .filter(key -> !key.isNull())
                .limit(2)
                .toList();
        if (trial.names().size() == 1 && !wanted.isEmpty()) {
            trial.check(
                    "isIn",
                    frame.filter(Exprs.col("a").isIn(wanted.toArray())),
                    left.rows()
                            .filter(row -> wanted.stream()
                                    .anyMatch(key ->
                                            Plainly.compare(key, left.keys().get(row)[0]) == 0)));
        }
    }

    /// Statistics and Bloom filters skip no row that is searched for.
    private static void checkSkipping(Trial trial) throws IOException {
        Path file = Files.createTempFile("keys", ".parquet");
        try {
            trial.left()
                    .frame()
                    .writeParquet(
                            file,
                            ParquetWriteOptions.defaults()
                                    .withRowGroupRows(4)
                                    .withPageRows(2)
                                    .withBloomFilter("a"));
            checkSearches(trial, LazyFrame.scan(file));
        } finally {
            Files.deleteIfExists(file);
        }
    }
}
