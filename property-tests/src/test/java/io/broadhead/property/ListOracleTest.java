package io.broadhead.property;

import static io.broadhead.expr.Exprs.*;
import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.DataFrame;
import io.broadhead.expr.Compound;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Expr;
import io.broadhead.expr.ListOps;
import io.broadhead.expr.Occurrence;
import io.broadhead.expr.RankMethod;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.Schema;
import io.broadhead.expr.TimeUnit;
import io.broadhead.expr.catalog.Catalog;
import io.broadhead.expr.grammar.Quoting;
import io.broadhead.property.generate.Conditions;
import io.broadhead.property.generate.Dice;
import io.broadhead.property.generate.Functions;
import io.broadhead.property.generate.Nesting;
import io.broadhead.property.generate.Rows;
import io.broadhead.property.run.Broadhead;
import io.broadhead.property.run.Frames;
import io.broadhead.property.run.Outcome;
import io.broadhead.property.run.Pyarrow;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/// Functions of lists, structs and maps give what pyarrow does, in each layout of lists.
class ListOracleTest {
    private static final List<DataType> ELEMENTS = List.of(
            DataType.INT8,
            DataType.STRING,
            DataType.INT64,
            DataType.UINT64,
            DataType.FLOAT64,
            DataType.FLOAT32,
            DataType.decimal(20, 2),
            DataType.DATE,
            DataType.BINARY,
            DataType.duration(TimeUnit.MILLISECOND));
    private static final ListOps<Expr> A = col("a").list();

    /// An expression, and the call in `oracle/nested.py` that means the same.
    private record Row(Expr expr, String call) {}

    private static Row row(Expr expr, Object... call) {
        return new Row(
                expr,
                Stream.of(call)
                        .map(part -> part instanceof String word ? Quoting.quote(word) : String.valueOf(part))
                        .toList()
                        .toString());
    }

    @Property(tries = 12)
    void eachFunctionAgreesWithPyarrow(@ForAll Random random) {
        Dice dice = new Dice(random);
        DataType element = dice.pick(dice.oneIn(3) ? ELEMENTS.subList(0, 2) : ELEMENTS);
        DataType list = DataType.list(element);
        DataType layout = dice.pick(List.of(
                list,
                DataType.largeList(element),
                DataType.largeListView(element),
                DataType.listView(DataType.dictionary(element)),
                DataType.fixedList(element, 3)));
        int count = dice.between(1, 20);
        Rows rows = Nesting.rows(Schema.of(List.of("a", "b", "c"), List.of(layout, element, list)), count, true, dice);
        Conditions conditions = Conditions.forRows(count, dice);
        Expr filled = col("c").fillNull(Scalar.of(list, List.of()));
        DataFrame plain = Frames.of(rows, Conditions.PLAIN).withColumns(col("a").cast(list), filled);
        DataFrame frame = Frames.of(rows, conditions).withColumns(filled);
        for (Row row : table(element, dice)) {
            Outcome ours = Broadhead.run(conditions, () -> frame.select(row.expr));
            assertThat(ours instanceof Outcome.Done done ? done.columns() : (Object) ours)
                    .as("%s on %s", row.expr, rows)
                    .isEqualTo(Pyarrow.nested(row.call, plain).columns());
            assertThat(Expr.parse(row.expr.toSExpr())).isEqualTo(row.expr);
        }
    }

    /// The generic properties reach every other family. pyarrow has no kernel that names a union's variant, so that one
    /// is checked on the values of `ListEvalTest`.
    @Example
    void everyFunctionOfTheNestedFamiliesHasARowWithEachOption() {
        List<String> reached = ELEMENTS.stream()
                .flatMap(element -> table(element, new Dice(new Random(0))).stream())
                .flatMap(row -> calls(row.expr))
                .toList();
        assertThat(Catalog.families().stream()
                        .filter(family -> Functions.NESTED.contains(family.title()))
                        .flatMap(family -> family.functions().stream())
                        .flatMap(Functions::variants))
                .filteredOn(variant -> !reached.contains(variant))
                .containsExactly("union_variant");
    }

    private static Stream<String> calls(Expr expr) {
        if (!(expr instanceof Compound compound)) {
            return Stream.empty();
        }
        Stream<String> own = switch (compound.head()) {
            case Compound.Call call -> Functions.variants(call);
            case Compound.PerElement each -> calls(each.body());
            default -> Stream.empty();
        };
        return Stream.concat(own, compound.arguments().stream().flatMap(ListOracleTest::calls));
    }

    private static List<Row> table(DataType element, Dice dice) {
        int index = dice.between(-4, 4);
        int start = dice.between(0, 3);
        int stop = start + dice.between(1, 4);
        int step = dice.between(1, 3);
        Expr pair = struct("a", "b");
        Expr keys = A.dropNulls();
        Expr map = makeMap(keys, intRanges(0, keys.list().len()));
        List<Row> rows = new ArrayList<>(List.of(
                row(A.len(), "len", "int64"),
                row(A.valueLength(), "len", "int32"),
                row(A.get(index, true), "element", index),
                row(when(A.len().gt(start)).then(A.get(start)).otherwise(null), "element", start),
                row(A.slice(index, start), "sublist", index, start),
                row(A.stride(start, stop, step), "slice", start, stop, step, false),
                row(A.stride(start, stop, step, true), "slice", start, stop, step, true),
                row(A.gatherEvery(step, start), "slice", start, null, step, false),
                row(A.gather(Arrays.asList(index, null, start), true), "gather", index, null, start),
                row(A.gather(intRanges(A.len().sub(1), -1, -1)), "reverse"),
                row(A.sort(false, true), "sort", "ascending", "at_end"),
                row(A.sort(true, false), "sort", "descending", "at_start"),
                row(A.eval(element().sort()), "sort", "ascending", "at_end"),
                row(A.unique(), "unique"),
                row(A.nUnique(), "n_unique"),
                row(A.agg(element().nUnique()), "n_unique"),
                row(A.agg(element().count()), "count"),
                row(A.reverse(), "reverse"),
                row(A.shift(index), "shift", index),
                row(A.eval(element().shift(index)), "shift", index),
                row(A.min(), "extreme", "ascending"),
                row(A.max(), "extreme", "descending"),
                row(A.argMin(), "arg", "ascending"),
                row(A.argMax(), "arg", "descending"),
                row(
                        A.agg(element().isNotNull().any())
                                .and(A.eval(element().isNotNull()).list().any()),
                        "of_valid",
                        "any"),
                row(A.eval(element().isNotNull()).list().all(), "of_valid", "all"),
                row(A.contains(col("b")), "contains"),
                row(A.countMatches(col("b")), "matches"),
                row(A.setUnion(col("c")), "union"),
                row(A.setIntersection(col("c")), "intersection"),
                row(A.setDifference(col("c")), "difference"),
                row(A.setSymmetricDifference(col("c")), "symmetric_difference"),
                row(A.sample(1.0, false, false, index), "same"),
                row(col("b").repeatBy(A.len()).list().sample(A.len(), true, true, index), "repeat"),
                row(intRanges(A.len(), index, -2), "countdown", index),
                row(concatList("a", "b", "a"), "concat"),
                row(
                        when(col("a").isNotNull())
                                .then(col("a").repeatBy(2).list().flattenInner())
                                .otherwise(null),
                        "twice"),
                row(A.head(A.len().floorDiv(2).mul(2)).list().reshape(-1, 2), "pairs"),
                row(A.stride(0, stop, 1, true).list().toList().list().toArray(stop), "slice", 0, stop, 1, true),
                row(A.toStruct("x", "y"), "to_struct"),
                row(keys, "without_nulls"),
                row(A.eval(element().fillNull(col("b"))), "fill"),
                row(A.filter(element().gt(col("b"))), "above"),
                row(A.eval(element().filter(element().gt(col("b"))).reverse().reverse()), "above"),
                row(A.eval(element().dropNulls().rank(RankMethod.ORDINAL).cast(DataType.INT64)), "rank"),
                row(A.flatten(), "flatten"),
                row(A.explode(), "explode"),
                row(A.parentIndices(), "parents"),
                row(pair, "struct", "a", "b"),
                row(pair.struct().renameFields("x", "y"), "struct", "x", "y"),
                row(
                        struct(col("b").alias("a"))
                                .struct()
                                .withFields(col("a"), field("a").alias("b")),
                        "struct",
                        "a",
                        "b"),
                row(struct(pair.alias("p")).struct().field("p", 0), "same"),
                row(col("a").asExtension("tag", "").extensionStorage(), "same"),
                row(mapFromEntries(map.map().entries()).map().keys(), "without_nulls"),
                row(map.map().values(), "places")));
        if (element instanceof DataType.Int || element.equals(DataType.STRING)) {
            rows.add(row(A.eval(element().eq(element().max())), "is_greatest"));
            rows.add(row(map.map().containsKey(col("b")), "has_key"));
            for (Occurrence which : Occurrence.values()) {
                rows.add(row(
                        map.map().get(col("b"), which), "lookup", which.name().toLowerCase(Locale.ROOT)));
            }
        }
        if (element.equals(DataType.INT8)) {
            rows.add(row(A.sum(), "reduce", "sum"));
            rows.add(row(A.mean(), "reduce", "mean"));
            rows.add(row(A.median(), "median"));
            rows.add(row(A.eval(element().cast(DataType.INT64)).list().diff(), "diff"));
        }
        if (element.equals(DataType.STRING)) {
            rows.add(row(A.join("+", false), "join", "+", false));
            rows.add(row(A.join("", true), "join", "", true));
        }
        return rows;
    }
}
