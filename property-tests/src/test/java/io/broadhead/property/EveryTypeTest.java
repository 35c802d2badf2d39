package io.broadhead.property;

import static io.broadhead.expr.Exprs.*;
import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.DataFrame;
import io.broadhead.Join;
import io.broadhead.LazyFrame;
import io.broadhead.Series;
import io.broadhead.expr.ComputeException;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Expr;
import io.broadhead.expr.InvalidQueryException;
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
import io.broadhead.property.run.Pyarrow;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/// Columns of every type keep their type and their values through each step that moves rows, through both grammars,
/// and through Arrow IPC.
class EveryTypeTest {
    /// A column `k` in odd chunks and slices, beside the row's number, and the values that it was made of.
    private record Sample(DataType type, List<Scalar> values, DataFrame frame, Conditions conditions) {
        static Sample of(Dice dice) {
            DataType type = EveryType.of(2, dice);
            int count = dice.oneIn(25) ? dice.between(2040, 2100) : dice.between(0, 40);
            Rows rows = Nesting.rows(Schema.of(List.of("k"), List.of(type)), count, dice.oneIn(3), dice);
            Conditions conditions = Conditions.forRows(count, dice);
            return new Sample(
                    type,
                    rows.columns().getFirst(),
                    DataFrame.of(
                            Frames.of(rows, conditions).column("k"),
                            Series.ofLong("row", LongStream.range(0, count).toArray())),
                    conditions);
        }

        int count() {
            return values.size();
        }

        /// The values at some rows, and null where there is no such row.
        List<Object> at(IntStream rows) {
            return rows.mapToObj(row ->
                            row < 0 || row >= count() ? null : values.get(row).value())
                    .toList();
        }

        void check(String step, Supplier<DataFrame> result, DataType expected, IntStream rows) {
            Series[] column = new Series[1];
            Outcome outcome = Broadhead.run(conditions, () -> {
                column[0] = result.get().column("k");
                return column[0].isNull().toFrame();
            });
            assertThat(outcome).as("%s of %s", step, type).isInstanceOf(Outcome.Done.class);
            assertThat(column[0].dtype()).as("%s of %s", step, type).isEqualTo(expected);
            assertThat(column[0].toList()).as("%s of %s", step, type).isEqualTo(at(rows));
        }
    }

    @Property(tries = 150)
    void stepsThatMoveRowsKeepTheTypeAndTheValues(@ForAll Random random) {
        Dice dice = new Dice(random);
        Sample sample = Sample.of(dice);
        DataFrame frame = sample.frame();
        DataType type = sample.type();
        int count = sample.count();
        int from = dice.between(0, count);
        List<Integer> picks = dice.several(0, 30, () -> dice.between(-1, count - 1));
        Series indices = Series.of(
                "row",
                DataType.INT64,
                picks.stream().map(row -> row < 0 ? null : row).toList());
        sample.check("slice", () -> frame.slice(from, 9), type, IntStream.range(from, Math.min(count, from + 9)));
        sample.check(
                "filter",
                () -> frame.filter(col("row").mod(3).ne(1)),
                type,
                IntStream.range(0, count).filter(row -> row % 3 != 1));
        sample.check(
                "take",
                () -> frame.column("k").take(indices).toFrame(),
                type,
                picks.stream().mapToInt(row -> row));
        sample.check(
                "concat",
                () -> DataFrame.concat(frame.slice(from, count), frame.head(from)),
                type,
                IntStream.range(0, count).map(row -> (row + from) % count));
        sample.check(
                "sort",
                () -> frame.sort(desc("row")),
                type,
                IntStream.range(0, count).map(row -> count - 1 - row));
        sample.check(
                "top-k",
                () -> frame.lazy().sort(desc("row")).head(3).collect(),
                type,
                IntStream.range(0, Math.min(3, count)).map(row -> count - 1 - row));
        sample.check(
                "join",
                () -> indices.toFrame().join(frame, Join.left().on("row")),
                type,
                picks.stream().mapToInt(row -> row));
        sample.check("shift", () -> frame.select(col("k").shift(1).cast(type)), type, IntStream.range(-1, count - 1));
        sample.check(
                "first",
                () -> frame.groupBy(col("row").floorDiv(4)).agg(col("k").first()),
                type.decoded(),
                IntStream.range(0, count).filter(row -> row % 4 == 0));
        sample.check(
                "explode",
                () -> frame.groupBy(col("row").floorDiv(4)).agg(col("k")).explode("k"),
                type.decoded(),
                IntStream.range(0, count));
        sample.check(
                "cast", () -> frame.select(col("k").cast(type.decoded()).cast(type)), type, IntStream.range(0, count));
        assertThat(frame.select(col("k").isNull()).column("k").toList())
                .isEqualTo(sample.values().stream().map(Scalar::isNull).toList());
        assertThat(frame.toString()).contains("shape").doesNotContain("out of range", "no Java map");
    }

    @Property(tries = 150)
    void aLiteralPrintsParsesAndFillsAColumn(@ForAll Random random) {
        Dice dice = new Dice(random);
        DataType type = EveryType.of(2, dice);
        List<Scalar> values = Nesting.rows(Schema.of(List.of("k"), List.of(type)), 2, dice.oneIn(3), dice)
                .columns()
                .getFirst();
        Expr choice = when(col("row").eq(0))
                .then(values.getFirst())
                .otherwise(values.getLast())
                .cast(type)
                .alias("k");
        assertThat(Expr.parse(choice.toSExpr())).isEqualTo(choice);
        LazyFrame query = Series.ofLong("row", 0, 1).toFrame().lazy().select(choice);
        LazyFrame parsed = LazyFrame.fromJson(query.toJson(), query.sources());
        assertThat(parsed).isEqualTo(query);
        Series column = parsed.collect().column("k");
        assertThat(column.dtype()).isEqualTo(type);
        assertThat(column.toList())
                .as("%s", choice)
                .isEqualTo(values.stream().map(Scalar::value).toList());
    }

    /// pyarrow builds the column on its own from the values, checks ours against it, and sends it back.
    @Property(tries = 400)
    void pyarrowAndBroadheadReadEachOthersStreams(@ForAll Random random) {
        Dice dice = new Dice(random);
        Sample sample = Sample.of(dice);
        DataFrame column = sample.frame().select("k");
        // Python cannot make arrays of two of the intervals, and pyarrow can crash on scalars of runs within runs or
        // fixed lists. It only validates and rewrites those.
        String spelling = sample.type().toString();
        DataFrame theirs = spelling.contains("interval_") || spelling.matches(".*(run_end|fixed_list).*run_end.*")
                ? Pyarrow.rewrite(column)
                : Pyarrow.exchange(column, sample.values());
        sample.check("reading", () -> theirs, sample.type(), IntStream.range(0, sample.count()));
    }

    @Property(tries = 100)
    void aScanOfAFileLoadsTheRowsThatPassItsFilter(@ForAll Random random) throws IOException {
        Sample sample = Sample.of(new Dice(random));
        Path file = Files.createTempFile("types", ".arrow");
        try {
            sample.frame().write(file);
            sample.check(
                    "scan",
                    () -> LazyFrame.scan(file).filter(col("row").mod(3).ne(1)).collect(),
                    sample.type(),
                    IntStream.range(0, sample.count()).filter(row -> row % 3 != 1));
        } finally {
            Files.delete(file);
        }
    }

    @Property(tries = 100)
    void parquetKeepsTheValuesOrNamesTheColumn(@ForAll Random random) throws IOException {
        Sample sample = Sample.of(new Dice(random));
        Path file = Files.createTempFile("types", ".parquet");
        try {
            sample.frame().write(file);
            assertThat(DataFrame.read(file).column("k").toList())
                    .as("%s", sample.type())
                    .isEqualTo(sample.at(IntStream.range(0, sample.count())));
        } catch (InvalidQueryException refusal) {
            assertThat(refusal).hasMessageFindingMatch("the column \"k\" holds the type .*(union|\\(struct\\))");
        } catch (ComputeException refusal) {
            assertThat(refusal).hasMessageFindingMatch("the column \"k\" holds (the interval|.* s from 1970)");
        } finally {
            Files.deleteIfExists(file);
        }
    }
}
