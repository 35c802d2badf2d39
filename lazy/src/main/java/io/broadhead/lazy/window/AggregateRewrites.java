package io.broadhead.lazy.window;

import static io.broadhead.expr.Exprs.when;

import io.broadhead.expr.Aggregation;
import io.broadhead.expr.Compound;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Expr;
import io.broadhead.expr.Exprs;
import io.broadhead.expr.FunctionOptions;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.LiteralLists;
import io.broadhead.expr.typed.Binder;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Defines aggregates in terms of others.
final class AggregateRewrites {
    private AggregateRewrites() {}

    /// An expression with the same value, or nothing if the engine computes the aggregate itself. `types` binds an
    /// argument to find its type.
    static Optional<Expr> of(Compound.Aggregate head, List<Expr> arguments, Function<Expr, DataType> types) {
        return arguments.isEmpty() ? Optional.empty() : Optional.ofNullable(rewrite(head, arguments, types));
    }

    private static @Nullable Expr rewrite(
            Compound.Aggregate head, List<Expr> arguments, Function<Expr, DataType> types) {
        FunctionOptions options = head.options();
        String name = head.function().symbol();
        Expr self = arguments.getFirst();
        Expr last = arguments.getLast();
        return switch (head.function()) {
            case REQUIRE -> required(self, options.flag("skip_nulls"), options.integer("min_count"), types);
            case HAS_NULLS -> self.nullCount().gt(0);
            case APPROX_N_UNIQUE -> self.nUnique();
            case APPROXIMATE_MEDIAN -> {
                Accepted.MEASURES.check(name, self, types.apply(self));
                yield self.aggregate(Aggregation.MEDIAN);
            }
            case NAN_MIN, NAN_MAX -> {
                Accepted.FLAT.check(name, self, types.apply(self));
                yield unlessNan(self, head.function() == Aggregation.NAN_MIN ? self.min() : self.max(), types);
            }
            case ENTROPY -> {
                Accepted.NUMBERS.check(name, self, types.apply(self));
                Expr values = Rewrites.real(self);
                Expr p = options.flag("normalize") ? values.div(values.sum()) : values;
                Expr terms = when(p.eq(0)).then(0.0).otherwise(p.mul(p.log()));
                yield Exprs.lit(0.0).sub(terms.sum()).div(StrictMath.log(options.number("base")));
            }
            case DOT -> {
                arguments.forEach(argument -> Accepted.NUMBERS.check(name, argument, types.apply(argument)));
                yield widened(self, types).mul(widened(last, types)).sum();
            }
            case INDEX -> firstWhere(self, self.eq(last)).fillNull(-1);
            case INDEX_OF ->
                firstWhere(
                        self,
                        Exprs.coalesce(
                                Rewrites.areEqual(self, last), self.isNull().and(last.isNull())));
            case MODES -> modes(self.dropNulls(), options.integer("n"));
            case QUANTILES -> quantiles(self, LiteralLists.numbers(last, "the quantiles"), options);
            case JOIN_STRINGS -> {
                Accepted.STRINGS.check(name, self, types.apply(self));
                yield self.implode().list().join(options.text("separator"), options.flag("ignore_nulls"));
            }
            case TOP_K, BOTTOM_K -> {
                long count = options.integer("k");
                yield types.apply(self) instanceof DataType.Nested
                        ? (head.function() == Aggregation.TOP_K ? self.topK(count) : self.bottomK(count)).implode()
                        : null;
            }
            case VARIANCE, STDDEV, PRODUCT, PRODUCT_CHECKED -> {
                DataType type = types.apply(self);
                Accepted.MEASURES.check(name, self, type);
                yield Accepted.isTicks(type)
                        ? TimeAggregates.ticks(head, self, type).aggregate(head)
                        : null;
            }
            case SUM, MEAN, MEDIAN, QUANTILE -> {
                DataType type = types.apply(self);
                if (type.equals(DataType.NULL)) {
                    yield self.cast(DataType.INT64).aggregate(head);
                }
                (head.function() == Aggregation.SUM ? Accepted.ADDENDS : Accepted.MEASURES).check(name, self, type);
                yield TimeAggregates.rewrite(head, self, type).orElse(null);
            }
            default -> null;
        };
    }

    private static Expr required(Expr aggregate, boolean skipsNulls, long fewest, Function<Expr, DataType> types) {
        if (!(aggregate instanceof Compound call && call.head() instanceof Compound.Aggregate head)
                || call.arguments().isEmpty()
                || head.function() == Aggregation.REQUIRE) {
            throw new InvalidQueryException(
                    "require takes an aggregate of values, not " + Binder.abbreviated(aggregate));
        }
        Expr values = call.arguments().getFirst();
        Expr result = head.options().names().contains("skip_nulls")
                ? new Compound(head.with("skip_nulls", skipsNulls), call.arguments())
                : aggregate;
        if (!skipsNulls && !head.options().names().contains("skip_nulls")) {
            // One true Boolean settles `any` whatever the nulls stand for, and one false settles `all`.
            Expr complete = values.nullCount().eq(0);
            result = Rewrites.onlyWhere(
                    switch (head.function()) {
                        case ANY -> complete.or(aggregate);
                        case ALL -> complete.or(aggregate.not());
                        default -> complete;
                    },
                    ofNone(head.function(), aggregate, types));
        } else {
            result = ofNone(head.function(), result, types);
        }
        return fewest == 0 ? result : Rewrites.onlyWhere(values.count().ge(fewest), result);
    }

    /// An aggregate, with the value that it has by convention where there are no values.
    private static Expr ofNone(Aggregation function, Expr aggregate, Function<Expr, DataType> types) {
        return switch (function) {
            case SUM -> aggregate.fillNull(Exprs.lit(0).cast(types.apply(aggregate)));
            case PRODUCT, PRODUCT_CHECKED -> aggregate.fillNull(1);
            case MEAN ->
                types.apply(aggregate) instanceof DataType.Floating ? aggregate.fillNull(Double.NaN) : aggregate;
            case ANY -> aggregate.fillNull(false);
            case ALL -> aggregate.fillNull(true);
            default -> aggregate;
        };
    }

    private static Expr unlessNan(Expr values, Expr extreme, Function<Expr, DataType> types) {
        return types.apply(values) instanceof DataType.Floating
                ? when(values.isNan().any()).then(Double.NaN).otherwise(extreme)
                : extreme;
    }

    /// Numbers in the type of their sum, so that only what overflows that raises.
    private static Expr widened(Expr numbers, Function<Expr, DataType> types) {
        return switch (types.apply(numbers)) {
            case DataType.Int integer when integer.bits() < Long.SIZE -> numbers.cast(DataType.INT64);
            case DataType.Floating _ -> numbers.cast(DataType.FLOAT64);
            default -> numbers;
        };
    }

    private static Expr firstWhere(Expr values, Expr condition) {
        return Rewrites.onlyWhere(condition, Rewrites.indices(values)).min();
    }

    private static Expr modes(Expr values, long count) {
        Expr first = values.isFirstDistinct();
        return Exprs.struct(values.alias("mode"), values.occurrences().alias("count"))
                .filter(first)
                .sortBy(Exprs.desc(values.occurrences().filter(first)), values.filter(first))
                .head(count)
                .implode();
    }

    private static Expr quantiles(Expr values, List<Double> shares, FunctionOptions options) {
        if (shares.isEmpty()) {
            throw new InvalidQueryException("quantiles needs one or more quantiles");
        }
        Compound.Aggregate each = new Compound.Aggregate(Aggregation.QUANTILE)
                .with("interpolation", options.text("interpolation"))
                .with("skip_nans", options.flag("skip_nans"));
        return Exprs.concatList(
                shares.stream().map(q -> values.aggregate(each.with("q", q))).toArray());
    }
}
