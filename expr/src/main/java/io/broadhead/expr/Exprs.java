package io.broadhead.expr;

import io.broadhead.expr.grammar.Quoting;
import io.broadhead.expr.regex.Regex;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Where expressions start. Import these statically.
public final class Exprs extends TimeExprs {
    private Exprs() {}

    /// The column with this name, which is never a pattern.
    public static Expr col(String name) {
        return new Expr.Col(name);
    }

    /// Several columns, in this order. An expression that holds them stands for one expression for each.
    public static ColumnSelector col(String first, String second, String... rest) {
        return byName(Stream.concat(Stream.of(first, second), Stream.of(rest)).toArray(String[]::new));
    }

    /// Any number of columns, in this order.
    public static ColumnSelector byName(String... names) {
        return new ColumnSelector(new ColumnSelector.Listed(List.of(names)));
    }

    /// Every column. In `agg`, this and the other selectors by pattern or type leave out the keys.
    public static ColumnSelector all() {
        return new ColumnSelector(ColumnSelector.Family.ALL);
    }

    /// Every column but these, which must exist.
    public static ColumnSelector exclude(String... names) {
        return all().exclude(names);
    }

    /// Every column that a selector does not pick.
    public static ColumnSelector exclude(ColumnSelector columns) {
        return all().exclude(columns);
    }

    /// The columns in whose names a regular expression occurs, as in `matches("^q[1-4]$")`.
    public static ColumnSelector matches(String regex) {
        return new ColumnSelector(new ColumnSelector.Matching(regex));
    }

    /// The columns whose names start with this text.
    public static ColumnSelector startsWith(String prefix) {
        return matches("^" + Regex.quote(prefix));
    }

    /// The columns whose names end with this text.
    public static ColumnSelector endsWith(String suffix) {
        return matches(Regex.quote(suffix) + "$");
    }

    /// The columns of any of these types.
    public static ColumnSelector byDtype(DataType... types) {
        return new ColumnSelector(new ColumnSelector.OfTypes(List.of(types)));
    }

    /// The integer, float and decimal columns.
    public static ColumnSelector numeric() {
        return new ColumnSelector(ColumnSelector.Family.NUMERIC);
    }

    /// The integer columns, signed or not.
    public static ColumnSelector integer() {
        return new ColumnSelector(ColumnSelector.Family.INTEGER);
    }

    /// The float columns.
    public static ColumnSelector floating() {
        return new ColumnSelector(ColumnSelector.Family.FLOATING);
    }

    /// The decimal columns.
    public static ColumnSelector decimal() {
        return new ColumnSelector(ColumnSelector.Family.DECIMAL);
    }

    /// The date and timestamp columns.
    public static ColumnSelector temporal() {
        return new ColumnSelector(ColumnSelector.Family.TEMPORAL);
    }

    /// The string columns, encoded or not.
    public static ColumnSelector string() {
        return byDtype(DataType.STRING);
    }

    /// The Boolean columns.
    public static ColumnSelector bool() {
        return byDtype(DataType.BOOLEAN);
    }

    /// A Java value as an expression.
    ///
    /// Integers, `double`s and null adapt to the operand beside them. `Boolean`, `Float`, `String`, `BigDecimal`,
    /// `LocalDate`, `LocalDateTime`, `Instant`, [Scalar] and `Series` have types of their own. A `List` or a
    /// `Map` is a list or a struct, of the other operand's type if that holds it. An `Expr` is returned as it is.
    ///
    /// @throws InvalidQueryException for a value of any other class
    public static Expr lit(@Nullable Object value) {
        return switch (value) {
            case null -> new Expr.Null();
            case Expr expr -> expr;
            case Scalar scalar -> new Expr.Typed(scalar);
            case ColumnLiteral column -> new Expr.Data(column);
            case Byte _, Short _, Integer _, Long _ ->
                new Expr.WholeNumber(BigInteger.valueOf(((Number) value).longValue()));
            case BigInteger number -> new Expr.WholeNumber(number);
            case Double number -> new Expr.RealNumber(number);
            default -> new Expr.Typed(Scalar.of(JavaValues.typeOf(value), value));
        };
    }

    /// The number of rows, in a column named `len`.
    public static Expr len() {
        return new Compound(new Compound.Aggregate(Aggregation.LEN), List.of());
    }

    /// The sample covariance of the rows where neither value is null. A `String` is a column's name.
    public static Expr cov(Object first, Object second) {
        return cov(first, second, 1);
    }

    /// The covariance, dividing by the count less `ddof`.
    public static Expr cov(Object first, Object second, int ddof) {
        return ofPair(new Compound.Aggregate(Aggregation.COVARIANCE).with("ddof", ddof), first, second);
    }

    /// Pearson's correlation of the rows where neither value is null. A `String` is a column's name.
    public static Expr corr(Object first, Object second) {
        return ofPair(new Compound.Aggregate(Aggregation.CORRELATION), first, second);
    }

    private static Expr ofPair(Compound.Aggregate head, Object first, Object second) {
        return Compound.call(head, columnsOrValues(first, second));
    }

    static Stream<@Nullable Object> columnsOrValues(@Nullable Object... operands) {
        return Arrays.stream(operands)
                .<@Nullable Object>map(operand -> operand instanceof String name ? col(name) : operand);
    }

    /// A struct with a field for each operand, under the operand's name. A `String` is a column's name.
    public static Expr struct(@Nullable Object... fields) {
        return Compound.call("make_struct", columnsOrValues(fields));
    }

    /// Each row's lists and single values as one list, which is null where one of the lists is. A `String` is a
    /// column's name.
    public static Expr concatList(@Nullable Object... parts) {
        return Compound.call("concat_list", columnsOrValues(parts));
    }

    /// Each element of a list in turn, within [ListOps#eval] and its kin, or the struct within [StructOps#withFields].
    public static Expr element() {
        return new Compound(new Compound.Call("element"), List.of());
    }

    /// A field of [#element].
    public static Expr field(String name) {
        return element().struct().field(name);
    }

    /// For each row, a list of the i64 values from `start` up to `end`, which is left out. A `String` is a column's
    /// name.
    public static Expr intRanges(Object start, Object end) {
        return intRanges(start, end, 1);
    }

    /// The same in steps, which may be negative: `intRanges(5, 0, -2)` gives `[5, 3, 1]`.
    public static Expr intRanges(Object start, Object end, Object step) {
        return Compound.call("int_ranges", columnsOrValues(start, end, step));
    }

    /// A map of each row's list of keys and its list of values. A `String` is a column's name.
    public static Expr makeMap(Object keys, Object values) {
        return Compound.call("make_map", columnsOrValues(keys, values));
    }

    /// A map of each row's list of structs of a key and a value. A `String` is a column's name.
    public static Expr mapFromEntries(Object entries) {
        return Compound.call("map_from_entries", columnsOrValues(entries));
    }

    /// Each row's position from 1 in its partition or the frame, as u32, in a column named `row_number`.
    public static Expr rowNumber() {
        return WindowFunction.ROW_NUMBER.head().of();
    }

    /// A uniform f64 in `[0, 1)` for each row, by its position in its partition or the frame, in a column named
    /// `random`. One seed always gives the same numbers.
    public static Expr random(long seed) {
        return rowNumber().sub(1).random(seed).alias("random");
    }

    /// Each row's rank by one or more keys, as in SQL: nulls have a rank, where their key puts them.
    public static Expr rank(RankMethod method, SortKey... keys) {
        return WindowFunction.RANK
                .head()
                .with("method", method)
                .of(Arrays.stream(keys).map(KeyArguments::of).toArray(Expr[]::new));
    }

    /// The i64 values from `start` up to but not including `end`. Each is a single integer, such as `0` or `len()`.
    public static Expr intRange(Object start, Object end) {
        return intRange(start, end, 1);
    }

    /// A negative step counts down.
    public static Expr intRange(Object start, Object end, long step) {
        return WindowFunction.INT_RANGE.head().with("step", step).of(lit(start), lit(end));
    }

    /// A single value, `count` times.
    public static Expr repeat(@Nullable Object value, Object count) {
        return WindowFunction.REPEAT.head().of(lit(value), lit(count));
    }

    /// Starts `when(condition).then(a).otherwise(b)`. A null condition counts as false.
    public static When when(Expr condition) {
        return new When(List.of(condition));
    }

    /// The first operand that is not null, row by row.
    public static Expr coalesce(@Nullable Object... operands) {
        return Compound.call("coalesce", Arrays.stream(operands));
    }

    /// The least of each row's values that are not null. Here and in the functions that follow, a `String` is a
    /// column's name, and a selector stands for all its columns.
    public static Expr minHorizontal(@Nullable Object... operands) {
        return Compound.call("min_element_wise", columnsOrValues(operands));
    }

    /// The greatest of each row's values that are not null.
    public static Expr maxHorizontal(@Nullable Object... operands) {
        return Compound.call("max_element_wise", columnsOrValues(operands));
    }

    /// The sum of each row's values that are not null, as in `sumHorizontal(numeric())`. A Boolean counts 0 or 1.
    public static Expr sumHorizontal(@Nullable Object... operands) {
        return Compound.call("sum_horizontal", columnsOrValues(operands));
    }

    /// The sum of each row's values, which is null where one is unless nulls are ignored.
    public static Expr sumHorizontal(List<?> operands, boolean ignoreNulls) {
        return horizontal("sum_horizontal", operands, ignoreNulls);
    }

    /// The mean of each row's values that are not null.
    public static Expr meanHorizontal(@Nullable Object... operands) {
        return Compound.call("mean_horizontal", columnsOrValues(operands));
    }

    /// The mean of each row's values, which is null where one is unless nulls are ignored.
    public static Expr meanHorizontal(List<?> operands, boolean ignoreNulls) {
        return horizontal("mean_horizontal", operands, ignoreNulls);
    }

    private static Expr horizontal(String function, List<?> operands, boolean ignoreNulls) {
        return Compound.call(
                new Compound.Call(function).with("ignore_nulls", ignoreNulls), columnsOrValues(operands.toArray()));
    }

    /// All operands joined by `or`, as in `filter(anyHorizontal(all().isNull()))`.
    public static Expr anyHorizontal(@Nullable Object... operands) {
        return Compound.call("any_horizontal", columnsOrValues(operands));
    }

    /// All operands joined by `and`.
    public static Expr allHorizontal(@Nullable Object... operands) {
        return Compound.call("all_horizontal", columnsOrValues(operands));
    }

    /// A struct named `cum_sum` of each row's running sums, with a field for each operand. A null makes the rest null.
    public static Expr cumSumHorizontal(@Nullable Object... operands) {
        return cumReduce(Expr::add, operands).alias("cum_sum");
    }

    /// Joins `initial` and then each operand in turn with `step`. That builds an expression, and is not called for
    /// rows.
    ///
    /// ```java
    /// fold(1, (product, next) -> product.mul(next), startsWith("factor_"));
    /// ```
    public static Expr fold(@Nullable Object initial, BinaryOperator<Expr> step, @Nullable Object... operands) {
        return RowFolds.of(
                step,
                Stream.concat(Stream.of(lit(initial)), columnsOrValues(operands).map(Exprs::lit))
                        .toList(),
                false);
    }

    /// As [#fold], starting from the first operand.
    public static Expr reduce(BinaryOperator<Expr> step, @Nullable Object... operands) {
        return RowFolds.of(step, columnsOrValues(operands).map(Exprs::lit).toList(), false);
    }

    /// A struct of what [#reduce] has after each operand, under that operand's name.
    public static Expr cumReduce(BinaryOperator<Expr> step, @Nullable Object... operands) {
        return RowFolds.of(step, columnsOrValues(operands).map(Exprs::lit).toList(), true);
    }

    /// The operands as strings, one after another, or null where one is. A `String` is a column's name.
    public static Expr concatStr(@Nullable Object... parts) {
        return concatStr(Arrays.asList(parts), "", false);
    }

    /// The same with a separator. With `ignoreNulls`, a null is left out with its separator.
    public static Expr concatStr(List<? extends @Nullable Object> parts, String separator, boolean ignoreNulls) {
        return Compound.call(
                new Compound.Call("concat_str").with("separator", separator).with("ignore_nulls", ignoreNulls),
                columnsOrValues(parts.toArray()));
    }

    /// A template with each `{}` filled by the next operand, as in `format("{} ({})", "city", "country")`. A `String`
    /// is a column's name. The result is null where an operand is.
    public static Expr format(String template, @Nullable Object... operands) {
        String[] texts = template.split("\\{}", -1);
        if (texts.length != operands.length + 1) {
            throw new InvalidQueryException(Quoting.quote(template) + " has " + (texts.length - 1) + " places for "
                    + operands.length + " operands");
        }
        List<@Nullable Object> parts = new ArrayList<>();
        for (int i = 0; i < texts.length; i++) {
            if (!texts[i].isEmpty() || operands.length == 0) {
                parts.add(lit(texts[i]));
            }
            if (i < operands.length) {
                parts.add(operands[i]);
            }
        }
        return concatStr(parts, "", false);
    }

    /// Sorts by a column from its least value, with NaN and then nulls last.
    public static SortKey asc(String column) {
        return asc(col(column));
    }

    /// Sorts by an expression from its least value, with NaN and then nulls last.
    public static SortKey asc(Expr key) {
        return new SortKey(key, SortOrder.ASCENDING);
    }

    /// Sorts by a column from its greatest value, with NaN and then nulls last.
    public static SortKey desc(String column) {
        return desc(col(column));
    }

    /// Sorts by an expression from its greatest value, with NaN and then nulls last.
    public static SortKey desc(Expr key) {
        return new SortKey(key, SortOrder.DESCENDING);
    }
}
