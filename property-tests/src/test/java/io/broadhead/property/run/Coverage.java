package io.broadhead.property.run;

import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.expr.Aggregation;
import io.broadhead.expr.Compound;
import io.broadhead.expr.WindowFunction;
import io.broadhead.lazy.plan.Plan;
import io.broadhead.property.generate.Case;
import io.broadhead.property.generate.Functions;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import net.jqwik.api.statistics.Statistics;

/// Fails a property whose cases were too easy. Only a case that gave rows to compare counts as reaching anything.
public final class Coverage {
    /// Every function, with each value of each flag and choice.
    public static final List<String> FUNCTIONS =
            Functions.CHOSEN.stream().flatMap(Functions::variants).toList();

    /// The aggregates that random plans draw. The others have properties of their own.
    public static final List<Aggregation> BASIC_AGGREGATIONS = List.of(
            Aggregation.SUM, Aggregation.MIN, Aggregation.MAX, Aggregation.MEAN, Aggregation.COUNT, Aggregation.LEN);

    public static final List<String> AGGREGATES =
            BASIC_AGGREGATIONS.stream().map(Aggregation::symbol).toList();

    /// The casts, the aggregates, and the nodes that random plans over one table draw.
    public static final List<String> PLANS = Stream.of(
                    AGGREGATES.stream(),
                    Stream.of("cast", "try_cast", "dense"),
                    Arrays.stream(Plan.Unary.class.getPermittedSubclasses())
                            .filter(node -> node != Plan.GroupByTime.class)
                            .map(Class::getSimpleName))
            .flatMap(names -> names)
            .toList();

    private static final int LEAST_PERCENT_WITH_ROWS = 45;

    private final Set<String> reached = new HashSet<>();

    /// Notes one case. When the property ends, its cases must have reached all that is `wanted`.
    public void note(Case query, Outcome outcome, List<String> wanted) {
        boolean hasRows = outcome instanceof Outcome.Done done && done.rows() > 0;
        if (hasRows) {
            parts(query).forEach(reached::add);
        }
        atLeast(LEAST_PERCENT_WITH_ROWS, "has rows", hasRows);
        Statistics.collect("cases");
        Statistics.coverage(
                _ -> assertThat(wanted).as("what the cases must reach").isSubsetOf(reached));
    }

    /// Notes whether a case is of some kind. When the property ends, at least this share must have been.
    public static void atLeast(int percent, String kind, boolean isOne) {
        Statistics.label(kind)
                .collect(isOne)
                .coverage(cases -> cases.check(true).percentage(share -> share >= percent));
    }

    private static Stream<String> parts(Case query) {
        Stream<String> nodes = query.nodes()
                .map(node -> node instanceof Plan.GroupBy group && group.dense().isPresent()
                        ? "dense"
                        : node.getClass().getSimpleName());
        Stream<String> calls = query.expressions()
                .filter(Compound.class::isInstance)
                .flatMap(expr -> switch (((Compound) expr).head()) {
                    case Compound.PerElement each -> Stream.of(each.symbol());
                    case Compound.Call call -> Functions.variants(call);
                    case Compound.Cast(var _, boolean strict, var _) -> Stream.of(strict ? "cast" : "try_cast");
                    case Compound.Aggregate(Aggregation function, var _) -> Stream.of(function.symbol());
                    case Compound.Window(WindowFunction function, var _) -> Stream.of(function.symbol());
                    case Compound.Fold fold -> Stream.of(fold.symbol());
                    case Compound.Alias _, Compound.Rename _ -> Stream.of("as");
                });
        return Stream.concat(nodes, calls);
    }
}
