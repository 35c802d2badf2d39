package io.broadhead.property;

import static io.broadhead.expr.Exprs.col;
import static io.broadhead.expr.Exprs.desc;
import static io.broadhead.expr.Exprs.len;
import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.DataFrame;
import io.broadhead.Join;
import io.broadhead.LazyFrame;
import io.broadhead.QueryOptions;
import io.broadhead.Series;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.Schema;
import io.broadhead.property.generate.Conditions;
import io.broadhead.property.generate.Dice;
import io.broadhead.property.generate.EveryType;
import io.broadhead.property.generate.Nesting;
import io.broadhead.property.generate.Rows;
import io.broadhead.property.run.Broadhead;
import io.broadhead.property.run.DuckDb;
import io.broadhead.property.run.Frames;
import io.broadhead.property.run.Outcome;
import io.broadhead.property.run.Plainly;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Random;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/// Values are equal and ordered alike wherever they are keys. A reference gives each row's dense rank,
/// from which every expected result follows.
class KeysTest {
    private static final List<DataType> LEAVES = List.of(
            DataType.BOOLEAN,
            DataType.INT8,
            DataType.INT64,
            DataType.UINT64,
            DataType.FLOAT32,
            DataType.FLOAT64,
            DataType.decimal(38, 2),
            DataType.STRING,
            DataType.dictionary(DataType.STRING));

    private static final long NULL = -1;

    @Property(tries = 80)
    void listsAndStructsOrderAsInDuckDb(@ForAll Random random) {
        Dice dice = new Dice(random);
        Supplier<DataType> leaves = () -> dice.pick(LEAVES);
        DataType type = dice.oneIn(2) ? DataType.list(Nesting.type(2, leaves, dice)) : Nesting.struct(3, leaves, dice);
        checkOperators(type, KeysTest::ranksInDuckDb, dice);
    }

    /// A float that is itself the key compares as IEEE has it, and is left to the oracle.
    @Property(tries = 120)
    void everyTypeOrdersAsItsJavaValuesDo(@ForAll Random random) {
        Dice dice = new Dice(random);
        DataType type = EveryType.of(2, dice);
        checkOperators(
                type.decoded() instanceof DataType.Floating ? DataType.list(type) : type, KeysTest::ranksInJava, dice);
    }

    private static List<Long> ranksInJava(List<Scalar> keys) {
        NavigableSet<Scalar> distinct = new TreeSet<>(Plainly::compare);
        distinct.addAll(keys);
        return keys.stream()
                .map(key -> key.isNull() ? NULL : distinct.headSet(key).size())
                .toList();
    }

    private static void checkOperators(DataType type, Function<List<Scalar>, List<Long>> reference, Dice dice) {
        int count = dice.between(1, 40);
        boolean compares = !type.decoded().equals(DataType.INTERVAL);
        Rows keys = Nesting.rows(Schema.of(List.of("k"), List.of(type)), count, dice.oneIn(2), dice);
        List<Long> ranks = reference.apply(keys.columns().getFirst());
        Conditions conditions = Conditions.forRows(count, dice);
        QueryOptions options = Broadhead.CPU.withThreads(dice.between(1, 4)).withOptimizer(dice.oneIn(2));
        LazyFrame frame = DataFrame.of(
                        Frames.of(keys, conditions).column("k"),
                        Series.of(
                                "rank",
                                DataType.INT64,
                                ranks.stream()
                                        .map(rank -> rank == NULL ? null : rank)
                                        .toList()),
                        Series.ofLong("row", LongStream.range(0, count).toArray()))
                .lazy();
        long head = dice.between(1, count);
        List<Function<String, LazyFrame>> queries = List.of(
                key -> frame.sort(key).select("row", "k"),
                key -> frame.sort(desc(key).nullsFirst()).head(head).select("row"),
                key -> frame.groupBy(key).agg(col("row").sum(), len()).drop(key),
                key -> frame.unique(key).select("row"),
                key -> frame.select(col(key).nUnique().alias("n")),
                key -> frame.select(col("row").sum().over(key), col(key).rank().alias("place")),
                key -> frame.join(frame, Join.full().on(key))
                        .select("row", "row_right")
                        .sort("row", "row_right"),
                key -> frame.join(frame, Join.cross())
                        .select(
                                col("row"),
                                col("row_right"),
                                col(key).eq(col(key + "_right")).alias("eq"),
                                (compares ? col(key).lt(col(key + "_right")) : col(key).ne(col(key + "_right")))
                                        .alias("lt"))
                        .sort("row", "row_right"));
        for (Function<String, LazyFrame> query : queries) {
            assertThat(((Outcome.Done) Broadhead.run(
                                    conditions, () -> query.apply("k").collect(options)))
                            .columns())
                    .as("%s on %s", query.apply("k").toJson(), keys)
                    .isEqualTo(Outcome.Done.of(query.apply("rank").collect()).columns());
        }
        if (!(type.decoded() instanceof DataType.Nested)) {
            List<Scalar> sorted = keys.columns().getFirst().stream()
                    .filter(key -> !key.isNull())
                    .sorted(Plainly::compare)
                    .toList();
            DataFrame ends = frame.select(
                            col("k").min(),
                            col("k").max().alias("max"),
                            col("k").cumMax().max().alias("running"))
                    .collect(options);
            Object greatest = sorted.isEmpty() ? null : sorted.getLast().value();
            assertThat(ends.columns().stream().map(column -> column.get(0)).toList())
                    .as("%s", keys)
                    .containsExactly(sorted.isEmpty() ? null : sorted.getFirst().value(), greatest, greatest);
        }
        DataFrame groups = frame.groupBy("k").agg(col("rank").min()).collect(options);
        List<Scalar> returned =
                groups.rows().stream().map(row -> row.scalar("k")).toList();
        assertThat(reference
                        .apply(Stream.concat(returned.stream(), keys.columns().getFirst().stream())
                                .toList())
                        .subList(0, returned.size()))
                .as("the groups' own keys")
                .isEqualTo(groups.column("rank").fillNull(NULL).toList());
    }

    private static List<Long> ranksInDuckDb(List<Scalar> keys) {
        String rows = IntStream.range(0, keys.size())
                .mapToObj(row -> "(" + row + ", " + literal(keys.get(row)) + "::"
                        + sqlType(keys.get(row).dtype()) + ")")
                .collect(Collectors.joining(", "));
        return DuckDb.rows(
                        "SELECT if(k IS NULL, " + NULL + ", dense_rank() OVER (ORDER BY k NULLS LAST)) FROM (VALUES "
                                + rows + ") t(i, k) ORDER BY i",
                        Map.of())
                .stream()
                .map(row -> ((Number) row.getFirst()).longValue())
                .toList();
    }

    private static String literal(Scalar value) {
        List<String> parts = value.parts().stream()
                .map(part -> literal(part) + "::" + sqlType(part.dtype()))
                .toList();
        return switch (value.value()) {
            case null -> "NULL";
            case List<?> _ -> "[" + String.join(", ", parts) + "]";
            case Map<?, ?> _ -> "row(" + String.join(", ", parts) + ")";
            case String text ->
                "decode(from_hex('" + HexFormat.of().formatHex(text.getBytes(StandardCharsets.UTF_8)) + "'))";
            default -> DuckDb.text(value.toString());
        };
    }

    private static String sqlType(DataType type) {
        return switch (type.decoded()) {
            case DataType.ListOf(DataType element) -> sqlType(element) + "[]";
            case DataType.StructOf(Schema fields) ->
                fields.names().stream()
                        .map(name -> name + " " + sqlType(fields.dtype(name)))
                        .collect(Collectors.joining(", ", "STRUCT(", ")"));
            case DataType.Bool _ -> "BOOLEAN";
            case DataType.Int _ -> "HUGEINT";
            case DataType.Floating _ -> "DOUBLE";
            case DataType.Decimal _ -> "DECIMAL(38, 2)";
            default -> "VARCHAR";
        };
    }
}
