package io.broadhead.property.generate;

import static io.broadhead.expr.Exprs.col;
import static io.broadhead.expr.Exprs.len;

import io.broadhead.expr.Aggregation;
import io.broadhead.expr.Compound;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Expr;
import io.broadhead.expr.FloatOrder;
import io.broadhead.expr.Keep;
import io.broadhead.expr.Schema;
import io.broadhead.expr.SortKey;
import io.broadhead.expr.SortOrder;
import io.broadhead.expr.catalog.Catalog;
import io.broadhead.lazy.plan.Plan;
import io.broadhead.lazy.plan.Reshape;
import io.broadhead.lazy.step.Output;
import io.broadhead.property.run.Coverage;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;

/// Draws one node over a schema.
final class Verbs {
    private final Schema schema;
    private final Dice dice;
    private final Expressions expressions;
    private final Set<String> named = new HashSet<>();

    Verbs(Expressions expressions, Dice dice) {
        this.schema = expressions.schema();
        this.dice = dice;
        this.expressions = expressions;
    }

    static boolean addsUp(Compound call) {
        return call.head() instanceof Compound.Aggregate(Aggregation function, var _)
                && (function == Aggregation.SUM || function == Aggregation.MEAN);
    }

    Verb any() {
        return switch (dice.between(1, 17)) {
            case 1, 2, 3 -> filter();
            case 4, 5 -> select();
            case 6, 7 -> withColumns();
            case 8, 9, 10 -> reduce();
            case 11, 12, 13 -> sort();
            case 14, 15 -> unique();
            case 16 -> byPosition();
            default -> limit();
        };
    }

    Verb filter() {
        return Verb.filter(expressions.condition());
    }

    Verb select() {
        List<Expr> kept = schema.names().stream()
                .filter(_ -> dice.oneIn(2))
                .map(this::kept)
                .toList();
        return Verb.select(Stream.concat(kept.stream(), dice.several(1, 3, this::output).stream())
                .toList());
    }

    private Verb withColumns() {
        return new Verb(
                List.of(), dice.several(1, 3, this::output), (input, _, exprs) -> new Plan.WithColumns(input, exprs));
    }

    Verb reduce() {
        return switch (dice.between(1, 6)) {
            case 1 -> new Verb(List.of(), aggregates(1), (input, _, aggs) -> new Plan.Aggregate(input, aggs));
            case 2 -> groupBy(List.of(name(denseKey(), false)), OptionalInt.of(dice.pick(List.of(1, 4, 10, 70))));
            default -> groupBy();
        };
    }

    Verb groupBy() {
        return groupBy(dice.several(1, dice.pick(List.of(1, 2, 4)), this::key), OptionalInt.empty());
    }

    private Verb groupBy(List<Expr> by, OptionalInt dense) {
        return new Verb(
                by, aggregates(0), (input, keys, aggs) -> new Plan.GroupBy(input, Plan.Named.of(keys), aggs, dense));
    }

    private Expr key() {
        Expr key = dice.oneIn(4) ? expressions.tree() : expressions.stored();
        return key instanceof Expr.Col(String name) && !named.contains(name) ? kept(name) : name(key, false);
    }

    private Expr denseKey() {
        return expressions
                .typed(DataType.Int.class::isInstance)
                .orElseGet(() -> expressions.condition().cast(DataType.INT32));
    }

    Verb sort() {
        List<SortOrder> orders = dice.several(
                3, 3, () -> new SortOrder(dice.oneIn(2), dice.oneIn(3), dice.pick(List.of(FloatOrder.values()))));
        List<Expr> by = dice.several(1, 3, () -> dice.oneIn(5) ? expressions.tree() : expressions.stored());
        return new Verb(
                by,
                List.of(),
                (input, keys, _) -> new Plan.Sort(
                        input,
                        keys.stream()
                                .map(key -> sortKey(key, orders.get(Math.max(0, by.indexOf(key)))))
                                .toList()));
    }

    private static SortKey sortKey(Expr expr, SortOrder order) {
        SortKey key = new SortKey(expr, order);
        return order.floats() == FloatOrder.TOTAL && !Names.isStored(expr) ? key.floatOrder(FloatOrder.IEEE) : key;
    }

    Verb limit() {
        long offset = dice.oneIn(2) ? 0 : dice.pick(List.of(1, 1, 3, 3, 63, 2047));
        long count = dice.pick(List.of(0L, 1L, 2L, 5L, 5L, 10L, 10L, 65L, 2049L, Long.MAX_VALUE));
        return new Verb(List.of(), List.of(), (input, _, _) -> new Plan.Limit(input, offset, count));
    }

    Verb unique() {
        List<String> subset = dice.several(1, 3, expressions::stored).stream()
                .map(Expr::outputName)
                .filter(schema::contains)
                .toList();
        return subset.isEmpty() ? byPosition() : reshape(new Reshape.Unique(subset, dice.pick(List.of(Keep.values()))));
    }

    private Verb byPosition() {
        long offset = -dice.pick(List.of(1, 3, 64, 2049));
        long count = dice.pick(List.of(1L, 3L, 65L, Long.MAX_VALUE));
        return switch (dice.between(1, 3)) {
            case 1 -> reshape(new Reshape.Reverse());
            case 2 -> reshape(new Reshape.WithRowIndex(Output.freshName(Names.OTHER + "n", schema.names()), offset));
            default -> new Verb(List.of(), List.of(), (input, _, _) -> new Plan.Limit(input, offset, count));
        };
    }

    private static Verb reshape(Reshape how) {
        return new Verb(List.of(), List.of(), (input, _, _) -> new Plan.Reshaped(input, how));
    }

    private Expr output() {
        Expr expr = dice.oneIn(5) ? expressions.stored() : expressions.tree();
        if (dice.oneIn(8)) {
            expr = expressions.call(Catalog.named(dice.oneIn(2) ? "exp" : "ln")).orElse(expr);
        }
        return name(expr, Expressions.isNear(expr));
    }

    private List<Expr> aggregates(int fewest) {
        return dice.several(fewest, 5, this::aggregate);
    }

    private Expr aggregate() {
        Aggregation function = dice.pick(Coverage.BASIC_AGGREGATIONS);
        Expr any = dice.oneIn(3) ? expressions.tree() : expressions.stored();
        return switch (function) {
            case SUM, MEAN -> {
                Expr summand = summand();
                boolean near = function == Aggregation.MEAN && !Names.sumsExactly(summand);
                yield name(summand.aggregate(function), near);
            }
            case MIN, MAX -> name(dice.oneIn(8) ? any.min().eq(any.max()) : any.aggregate(function), false);
            case COUNT -> name(dice.oneIn(4) ? any.count().div(len()) : any.count(), false);
            default -> name(dice.oneIn(4) ? any.len() : len(), false);
        };
    }

    /// A number whose total does not depend on the order of the rows.
    private Expr summand() {
        Expr number = expressions
                .typed(type -> type instanceof DataType.Int
                        || type instanceof DataType.Decimal
                        || type instanceof DataType.Floating)
                .filter(_ -> !dice.oneIn(10))
                .orElseGet(expressions::condition);
        if (!(expressions.typeOf(number) instanceof DataType.Floating type) || Names.sumsExactly(number)) {
            return number;
        }
        return expressions.makesCalls() ? number.round().tryCast(DataType.INT16).cast(type) : number.isNan();
    }

    private Expr kept(String name) {
        named.add(name);
        return col(name);
    }

    /// Names come from a short list, so they often redefine a column that a later step could mistake for the old one.
    private Expr name(Expr expr, boolean near) {
        String prefix = near ? Names.NEAR : Names.OTHER;
        int number = dice.between(0, 9);
        while (!named.add(prefix + number)) {
            number++;
        }
        return expr.alias(prefix + number);
    }
}
