package io.broadhead.property;

import static io.broadhead.expr.Exprs.col;
import static io.broadhead.expr.Exprs.lit;
import static io.broadhead.property.run.Broadhead.CPU;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.broadhead.DataFrame;
import io.broadhead.Join;
import io.broadhead.LazyFrame;
import io.broadhead.Series;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Expr;
import io.broadhead.expr.Exprs;
import io.broadhead.property.generate.Case;
import io.broadhead.property.generate.Cases;
import io.broadhead.property.generate.Conditions;
import io.broadhead.property.run.Broadhead;
import io.broadhead.property.run.Coverage;
import io.broadhead.property.run.Frames;
import io.broadhead.property.run.Outcome;
import io.broadhead.property.run.Pyarrow;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.stream.LongStream;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.statistics.StatisticsReport;
import net.jqwik.api.statistics.StatisticsReport.StatisticsReportMode;

/// Joins pair the rows that Acero pairs, on keys of every type and at the edges of each. The sides are
/// overlapping runs of one table.
@StatisticsReport(StatisticsReportMode.OFF)
class AceroTest {
    private static final int MOST_ROWS = 200;

    enum Kind {
        INNER(Join.inner()),
        LEFT(Join.left()),
        RIGHT(Join.right()),
        FULL(Join.full()),
        SEMI(Join.semi()),
        ANTI(Join.anti());

        @SuppressWarnings("ImmutableEnumChecker")
        private final Join join;

        Kind(Join join) {
            this.join = join;
        }
    }

    @Property(tries = 400)
    void joinsOnKeysAgree(
            @ForAll(supplier = Cases.Tables.class) Case table,
            @ForAll Kind kind,
            @ForAll @IntRange(min = 1, max = 3) int count,
            @ForAll boolean residual) {
        DataFrame rows = Frames.of(table).head(MOST_ROWS);
        List<String> keys = rows.schema().names().stream()
                .filter(name -> isFlat(rows.schema().dtype(name)))
                .limit(count)
                .toList();
        Assume.that(!keys.isEmpty());
        Join keyed = kind.join.on(keys.stream().map(Exprs::col).toArray(Expr[]::new));
        Map<String, Object> request = Map.of("how", kind.name().toLowerCase(Locale.ROOT), "residual", residual);
        agree(
                table.conditions(),
                rows,
                keys,
                (left, right) -> left.join(right, residual ? keyed.where(col("l").lt(col("r"))) : keyed),
                request);
    }

    /// Each row is a time and a group. Multiples of 7 are null.
    @Property(tries = 200)
    void asOfJoinsAgree(
            @ForAll @Size(max = 60) List<@IntRange(max = 120) Integer> cells,
            @ForAll @IntRange(min = 1, max = 9) int within,
            @ForAll boolean forward) {
        DataFrame rows = DataFrame.of(
                Series.of(
                        "time",
                        DataType.INT64,
                        cells.stream()
                                .map(cell -> cell % 7 == 0 ? null : cell / 3)
                                .toList()),
                Series.of(
                        "group",
                        DataType.INT32,
                        cells.stream()
                                .map(cell -> cell % 31 == 0 ? null : cell % 3)
                                .toList()));
        Join.AsOf join = Join.asOf("time").by("group").tolerance(within);
        agree(
                Conditions.PLAIN,
                rows,
                List.of("time", "group"),
                (left, right) -> left.join(right, forward ? join.forward() : join.backward()),
                Map.of("within", forward ? within : -within));
    }

    private static void agree(
            Conditions conditions,
            DataFrame rows,
            List<String> keys,
            BinaryOperator<LazyFrame> join,
            Map<String, Object> settings) {
        long length = (2 * rows.height() + 2) / 3;
        long start = rows.height() - length;
        Map<String, Object> request = new HashMap<>(settings);
        request.putAll(Map.of("keys", keys, "l", List.of(0, length), "r", List.of(start, length)));
        DataFrame keyColumns = rows.select(keys.stream().map(Exprs::col).toList());
        Outcome.Done expected =
                Pyarrow.join(keyColumns, new ObjectMapper().valueToTree(request).toString());

        LazyFrame joined = join.apply(
                numbered(keyColumns, "l").slice(0, length),
                numbered(keyColumns, "r").slice(start, length));
        List<String> numbers = expected.schema().names();
        LazyFrame pairs = joined.select(numbers.stream().map(Exprs::col).toList())
                .sort(numbers.stream().map(Exprs::asc).toList());
        assertThat(((Outcome.Done) Broadhead.run(conditions, () -> pairs.collect(CPU))).columns())
                .isEqualTo(expected.columns());
        Coverage.atLeast(50, "has rows", expected.rows() > 0);
    }

    private static LazyFrame numbered(DataFrame rows, String name) {
        return rows.withColumns(lit(Series.ofLong(
                                name, LongStream.range(0, rows.height()).toArray()))
                        .alias(name))
                .lazy();
    }

    /// Acero has no nested keys.
    private static boolean isFlat(DataType type) {
        return !(type instanceof DataType.Nested);
    }
}
