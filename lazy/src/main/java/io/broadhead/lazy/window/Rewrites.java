package io.broadhead.lazy.window;

import static io.broadhead.expr.Exprs.intRange;
import static io.broadhead.expr.Exprs.lit;
import static io.broadhead.expr.Exprs.when;

import io.broadhead.expr.ColumnLiteral;
import io.broadhead.expr.Compound;
import io.broadhead.expr.DataType;
import io.broadhead.expr.DistinctOrder;
import io.broadhead.expr.Expr;
import io.broadhead.expr.Exprs;
import io.broadhead.expr.FunctionOptions;
import io.broadhead.expr.Interpolation;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.RankMethod;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.SortKey;
import io.broadhead.lazy.step.Output;
import java.util.List;
import java.util.Optional;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/// Defines window functions in terms of others.
final class Rewrites {
    private Rewrites() {}

    /// An expression with the same values, or nothing if the call is planned as it stands.
    static Optional<Expr> of(Compound call, Compound.Window head) {
        return call.arguments().isEmpty() ? Optional.empty() : Optional.ofNullable(rewrite(head, call.arguments()));
    }

    private static @Nullable Expr rewrite(Compound.Window head, List<Expr> arguments) {
        FunctionOptions options = head.options();
        Expr self = arguments.getFirst();
        Expr last = arguments.getLast();
        return switch (head.function()) {
            case FILTER -> options.flag("emit_null") ? onlyWhere(last, self).filter(last.fillNull(true)) : null;
            case DROP_NANS -> self.filter(self.eq(self).fillNull(true));
            case UNIQUE -> order(head) == DistinctOrder.FIRST_APPEARANCE ? null : oncePerValue(self, self, order(head));
            case UNIQUE_COUNTS -> oncePerValue(self.occurrences(), self, DistinctOrder.FIRST_APPEARANCE);
            case VALUE_COUNTS -> {
                Expr counts = self.occurrences().alias(Output.freshName("count", List.of(self.outputName())));
                yield oncePerValue(Exprs.struct(self, counts), self, order(head));
            }
            case RLE -> runs(self);
            case RLE_ID -> count(startsRun(self)).sub(1).cast(DataType.UINT32);
            case PEAK_MAX -> beats(self, 1, Expr::gt).and(beats(self, -1, Expr::gt));
            case PEAK_MIN -> beats(self, 1, Expr::lt).and(beats(self, -1, Expr::lt));
            case ARG_SORT -> indices(self).sortBy(new SortKey(self, head.order()));
            case PARTITION_NTH -> {
                Expr place = Exprs.rank(RankMethod.ORDINAL, new SortKey(self, head.order()))
                        .cast(DataType.INT64)
                        .sub(1);
                yield indices(self).sortBy(place.ge(options.integer("n")), place.gt(options.integer("n")));
            }
            case ARG_UNIQUE -> indices(self).filter(self.isFirstDistinct());
            case ARG_TRUE -> indices(self).filter(self);
            case INDICES_NONZERO ->
                indices(self).filter(self.cast(DataType.BOOLEAN)).cast(DataType.UINT64);
            case GATHER_EVERY -> {
                Expr place = indices(self).sub(options.integer("offset"));
                yield self.filter(
                        place.ge(0).and(place.mod(options.integer("n")).eq(0)));
            }
            case GATHER, TAKE -> isMany(last) ? null : head.of(self, many(last));
            case EXPLODE -> isMany(self) ? null : head.of(many(self));
            case LIST_FLATTEN ->
                isMany(self)
                        ? self.list().toList().filter(self.list().len().gt(0)).explode()
                        : head.of(many(self));
            case LIST_PARENT_INDICES ->
                isMany(self) ? indices(self).repeatBy(self.list().len()).list().flatten() : head.of(many(self));
            case SCATTER ->
                onlyWhere(last.isNotNull(), self).take(last.inversePermutation(options.integer("max_index")));
            case REPLACE_WITH_MASK -> {
                Expr mask = arguments.get(1);
                yield mask.ifElse(at(last, onlyWhere(mask, count(mask).sub(1))), self);
            }
            case APPEND -> followedBy(self, last, size(last));
            case EXTEND_CONSTANT -> followedBy(self, last, lit(options.integer("n")));
            case WINSORIZE -> winsorized(self, options.number("lower_limit"), options.number("upper_limit"));
            case CUT -> Binning.cut(arguments, options.flag("left_closed"));
            case QCUT -> Binning.qcut(arguments, options.flag("left_closed"));
            case HIST -> Binning.hist(arguments, options);
            default -> null;
        };
    }

    /// Each value's i64 position from 0.
    static Expr indices(Expr values) {
        return values.rowNumber().cast(DataType.INT64).sub(1);
    }

    static Expr onlyWhere(Expr condition, Expr values) {
        return when(condition).then(values).otherwise(null);
    }

    /// How many Booleans so far are true.
    private static Expr count(Expr flags) {
        return flags.cast(DataType.INT64).cumSum();
    }

    private static DistinctOrder order(Compound.Window head) {
        return head.options().choice("order", DistinctOrder.class);
    }

    /// What `results` has where each of `values` first appears.
    private static Expr oncePerValue(Expr results, Expr values, DistinctOrder order) {
        Expr first = values.isFirstDistinct();
        return switch (order) {
            case FIRST_APPEARANCE -> results.filter(first);
            case SORTED -> results.filter(first).sortBy(values.filter(first));
            case FREQUENCY ->
                results.filter(first).sortBy(Exprs.desc(values.occurrences().filter(first)));
        };
    }

    private static Expr startsRun(Expr values) {
        return Exprs.coalesce(
                        areEqual(values, values.shift()),
                        values.isNull().and(values.isNull().shift()),
                        false)
                .not();
    }

    /// Equality in which all NaNs are one value. It is null where either side is.
    static Expr areEqual(Expr first, Expr second) {
        return onlyWhere(
                first.isNotNull().and(second.isNotNull()),
                first.eq(second).or(first.ne(first).and(second.ne(second))));
    }

    /// The nearest f64 of each number.
    static Expr real(Expr numbers) {
        return numbers.mul(Scalar.of(DataType.FLOAT64, 1.0));
    }

    private static Expr winsorized(Expr values, double lower, double upper) {
        if (lower > upper) {
            throw new InvalidQueryException(
                    "winsorize needs a lower limit no greater than its upper, not " + lower + " and " + upper);
        }
        Expr least = values.quantileValue(lower, Interpolation.NEAREST_EVEN);
        Expr greatest = values.quantileValue(upper, Interpolation.NEAREST_EVEN);
        return when(values.lt(least))
                .then(least)
                .when(values.gt(greatest))
                .then(greatest)
                .otherwise(values);
    }

    private static Expr runs(Expr values) {
        Expr starts = indices(values).filter(startsRun(values));
        Expr lengths = starts.shift(-1).fillNull(values.len()).sub(starts).cast(DataType.UINT32);
        return Exprs.struct(
                lengths.alias("len"), values.filter(startsRun(values)).alias("value"));
    }

    /// Whether a value beats the one `distance` rows earlier, or there is no such row.
    private static Expr beats(Expr values, int distance, BinaryOperator<Expr> comparison) {
        Expr alone = values.isNull().shift(distance).isNull();
        return alone.and(values.isNotNull()).or(comparison.apply(values, values.shift(distance)));
    }

    private static Expr followedBy(Expr first, Expr second, Expr secondSize) {
        Expr index = intRange(0, size(first).add(secondSize));
        Expr early = index.lt(size(first));
        return when(early)
                .then(at(first, onlyWhere(early, index)))
                .otherwise(at(second, onlyWhere(early.not(), index.sub(size(first)))));
    }

    // In the methods below a series may have any length, and a single value counts as a column of one.

    private static boolean isMany(Expr values) {
        return !(values instanceof Expr.Data) && !View.isSingle(values);
    }

    private static Expr size(Expr values) {
        return values instanceof Expr.Data(ColumnLiteral series)
                ? lit(series.length())
                : isMany(values) ? values.len() : lit(1);
    }

    private static Expr at(Expr values, Expr indices) {
        return View.isSingle(values) ? values : values.take(indices);
    }

    private static Expr many(Expr values) {
        return values instanceof Expr.Data ? values.take(intRange(0, size(values))) : Exprs.repeat(values, 1);
    }
}
