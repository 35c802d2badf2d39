package io.broadhead.property.generate;

import io.broadhead.expr.Aggregation;
import io.broadhead.expr.Compound;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Expr;
import io.broadhead.expr.Exprs;
import io.broadhead.expr.Interpolation;
import io.broadhead.expr.Schema;
import io.broadhead.lazy.plan.Plan;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;

/// Cases whose one node holds several aggregates of any kind, with options that pyarrow has too.
public final class Aggregations extends Cases {
    /// The aggregates of one column that the engine computes itself and that take groups of any size.
    public static final List<Aggregation> FUNCTIONS = Arrays.stream(Aggregation.values())
            .filter(function -> function.arity() == 1 && function.compareTo(Aggregation.ITEM) < 0)
            .toList();

    /// Rounding reaches their results, so they read only small values.
    private static final Set<Aggregation> ROUNDED = EnumSet.of(
            Aggregation.VARIANCE,
            Aggregation.STDDEV,
            Aggregation.SKEW,
            Aggregation.KURTOSIS,
            Aggregation.MEDIAN,
            Aggregation.QUANTILE,
            Aggregation.TDIGEST,
            Aggregation.SUM,
            Aggregation.MEAN,
            Aggregation.PRODUCT,
            Aggregation.PRODUCT_CHECKED);

    private static final List<Interpolation> INTERPOLATIONS = List.of(
            Interpolation.LINEAR,
            Interpolation.LOWER,
            Interpolation.HIGHER,
            Interpolation.MIDPOINT,
            Interpolation.NEAREST_EVEN);

    @Override
    Case draw(Dice dice) {
        boolean tame = !dice.oneIn(3);
        Schema schema = Rows.schemaOf(dice.several(3, 5, () -> Types.any(dice)), tame, dice);
        Rows rows = Rows.of(schema, tame, dice);
        Case scan = new Case(rows, List.of(), Conditions.forRows(rows.count(), dice));
        List<Expr> keys = schema.names().stream()
                .limit(dice.between(0, 2))
                .map(Exprs::col)
                .toList();
        List<Expr> outputs = new ArrayList<>();
        for (int wanted = dice.between(1, 5); outputs.size() < wanted; ) {
            Aggregation function = dice.pick(FUNCTIONS);
            // Most columns suit neither `any` nor `all`, which would else be drawn too seldom.
            String name = dice.pick(schema.names());
            if (schema.dtype(name).equals(DataType.BOOLEAN) && dice.oneIn(4)) {
                function = dice.pick(List.of(Aggregation.ANY, Aggregation.ALL));
            }
            boolean rounded = ROUNDED.contains(function)
                    && !(isProduct(function) && schema.dtype(name).decoded() instanceof DataType.Int);
            Expr output = Exprs.col(name)
                    .aggregate(withOptions(function, dice))
                    .alias((rounded ? Names.NEAR : "a") + outputs.size());
            // pyarrow has no mean of times.
            boolean known =
                    function != Aggregation.MEAN || !isTime(schema.dtype(name).decoded());
            if (known
                    && (tame || !rounded)
                    && scan.then(verb(keys, List.of(output))).typeChecks()) {
                outputs.add(output);
            }
        }
        return scan.then(verb(keys, outputs));
    }

    /// A few small values of each type, in a table that an oracle with fewer types can hold.
    public static Rows smallRows(Schema schema, Dice dice) {
        return Rows.of(schema, true, dice);
    }

    private static boolean isTime(DataType type) {
        return type instanceof DataType.Days || type instanceof DataType.Timestamp;
    }

    private static boolean isProduct(Aggregation function) {
        return function == Aggregation.PRODUCT || function == Aggregation.PRODUCT_CHECKED;
    }

    private static Verb verb(List<Expr> by, List<Expr> outputs) {
        return new Verb(
                by,
                outputs,
                (input, keys, aggs) -> keys.isEmpty()
                        ? new Plan.Aggregate(input, aggs)
                        : new Plan.GroupBy(input, Plan.Named.of(keys), aggs, OptionalInt.empty()));
    }

    private static Compound.Aggregate withOptions(Aggregation function, Dice dice) {
        Compound.Aggregate head = new Compound.Aggregate(function);
        for (String option : function.defaults().names()) {
            head = head.with(
                    option,
                    switch (option) {
                        case "ddof" -> dice.between(0, 2);
                        case "k" -> dice.pick(List.of(0, 1, 2, 2, 16, 17, 100));
                        case "q" -> dice.between(0, 8) / 8.0;
                        case "interpolation" -> dice.pick(INTERPOLATIONS);
                        case "skip_nans" -> true;
                        default -> (Object) dice.oneIn(2);
                    });
        }
        return head;
    }
}
