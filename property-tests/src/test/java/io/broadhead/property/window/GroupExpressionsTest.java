package io.broadhead.property.window;

import static io.broadhead.expr.Exprs.asc;
import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.LazyFrame;
import io.broadhead.expr.DataType;
import io.broadhead.property.generate.Dice;
import io.broadhead.property.run.Coverage;
import io.broadhead.property.run.Outcome;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.jspecify.annotations.Nullable;

/// Chains of filters, sorts, slices and window functions, against the same operations on each group's
/// lists.
class GroupExpressionsTest {
    private static Sample sample(Dice dice) {
        return new Sample(dice, dice.between(1, 30))
                .with("g", DataType.STRING, true, 4)
                .with("x", DataType.INT64, () -> dice.between(-2, 9))
                .with("y", DataType.INT64, () -> dice.between(0, 3));
    }

    private static List<List<Integer>> groups(Sample sample) {
        Map<@Nullable Object, List<Integer>> groups = new LinkedHashMap<>();
        IntStream.range(0, sample.count())
                .forEach(row -> groups.computeIfAbsent(sample.column("g").get(row), _ -> new ArrayList<>())
                        .add(row));
        return List.copyOf(groups.values());
    }

    private static List<Long> values(Chain chain, Sample sample, List<Integer> rows) {
        Function<String, List<Long>> column = name ->
                rows.stream().map(row -> (Long) sample.column(name).get(row)).toList();
        return chain.meaning().apply(Map.of("x", column.apply("x"), "y", column.apply("y")));
    }

    @Property(tries = 250)
    void aggGivesEachGroupsValuesOrTheirAggregate(@ForAll Random random) {
        Dice dice = new Dice(random);
        Sample sample = sample(dice);
        Chain list = Chain.draw(dice, dice.between(0, 4));
        Chain value = Chain.draw(dice, dice.between(1, 4)).reduced(dice);
        sample.expect(
                frame -> frame.groupBy("g")
                        .agg(list.expr().alias("list"), value.expr().alias("value"))
                        .drop("g"),
                List.of(
                        groups(sample).stream()
                                .map(rows -> values(list, sample, rows))
                                .toList(),
                        groups(sample).stream()
                                .map(rows -> values(value, sample, rows).getFirst())
                                .toList()));
    }

    @Property(tries = 150)
    void selectGivesAColumnOfItsOwnLength(@ForAll Random random) {
        Dice dice = new Dice(random);
        Sample sample = sample(dice);
        Chain chain = Chain.draw(dice, dice.between(1, 4));
        sample.expect(
                frame -> frame.select(chain.expr()),
                List.of(values(
                        chain,
                        sample,
                        IntStream.range(0, sample.count()).boxed().toList())));
    }

    @Property(tries = 100)
    void aHeadOfTheResultStillReadsAllThatItNeeds(@ForAll Random random) {
        Dice dice = new Dice(random);
        Sample sample = sample(dice);
        Chain chain = Chain.draw(dice, dice.between(1, 2));
        int count = dice.between(1, 4);
        List<Long> all =
                values(chain, sample, IntStream.range(0, sample.count()).boxed().toList());
        sample.expect(
                frame -> frame.select(chain.expr()).head(count),
                List.of(all.stream().limit(count).toList()));
    }

    @Property(tries = 200)
    void overPutsValuesBackByPositionOrSaysThatLengthsDisagree(@ForAll Random random) {
        Dice dice = new Dice(random);
        Sample sample = sample(dice);
        Chain drawn = Chain.draw(dice, dice.between(1, 3));
        Chain chain = dice.oneIn(3) ? drawn.reduced(dice) : drawn;
        UnaryOperator<LazyFrame> query = frame -> frame.select(chain.expr().over("g", asc("y")));
        Long[] expected = new Long[sample.count()];
        boolean agree = true;
        for (List<Integer> group : groups(sample)) {
            List<Integer> rows = group.stream()
                    .sorted(Comparator.comparing(
                            row -> (Long) sample.column("y").get(row), Comparator.nullsLast(Comparator.naturalOrder())))
                    .toList();
            List<Long> values = values(chain, sample, rows);
            agree &= values.size() == rows.size() || values.size() == 1;
            for (int i = 0; agree && i < rows.size(); i++) {
                expected[rows.get(i)] = values.get(i % values.size());
            }
        }
        Coverage.atLeast(15, "lengths disagree", !agree);
        Coverage.atLeast(40, "lengths agree", agree);
        if (agree) {
            sample.expect(query, List.of(Arrays.asList(expected)));
        } else {
            sample.run(
                    query,
                    outcome -> assertThat(outcome)
                            .isInstanceOfSatisfying(
                                    Outcome.Failed.class,
                                    failed -> assertThat(failed.message()).contains("lengths must agree")));
        }
    }
}
