package io.broadhead.property.relational;

import io.broadhead.property.generate.Conditions;
import io.broadhead.property.generate.Dice;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ArbitrarySupplier;

/// The kinds of scenario that a property can ask for, as in `@ForAll(supplier = Scenarios.Mixed.class)`.
public abstract class Scenarios implements ArbitrarySupplier<Scenario> {
    /// Every operator that a scenario can have.
    public static final List<String> EVERYTHING = Stream.of(
                    Stream.of(
                            "Filter",
                            "Select",
                            "Group",
                            "Sort",
                            "Slice",
                            "Unordered",
                            "Window",
                            "Unique",
                            "Reverse",
                            "RowIndex",
                            "Unpivot",
                            "Regroup",
                            "CROSS"),
                    Stream.of("INNER", "LEFT", "RIGHT", "FULL", "SEMI", "ANTI")
                            .flatMap(how -> Stream.of(how, how + " with a condition", how + " without keys")),
                    Stream.of(AsOfJoined.Direction.values()).map(Enum::name),
                    Stream.of(Concat.How.values()).map(Enum::name))
            .flatMap(labels -> labels)
            .toList();

    /// An empty result shows little, so only one in this many is kept.
    private static final int EMPTY_DRAWS = 10;

    /// The most rows in a table.
    int size(Dice dice) {
        return dice.pick(List.of(6, 10, 10, 20, 200));
    }

    abstract Relation draw(Relations relations, Dice dice);

    @Override
    public Arbitrary<Scenario> get() {
        return Arbitraries.fromGenerator(random -> {
            Dice dice = new Dice(random);
            int size = size(dice);
            Scenario scenario;
            do {
                scenario = new Scenario(draw(new Relations(size, dice), dice), Conditions.forRows(size, dice));
            } while (scenario.answer().isEmpty() && !dice.oneIn(EMPTY_DRAWS));
            return scenario;
        });
    }

    /// One join of two tables, and nothing else to hide its mistakes.
    public static final class Pairs extends Scenarios {
        @Override
        Relation draw(Relations relations, Dice dice) {
            return dice.oneIn(3)
                    ? relations.asOf(relations.table(), relations.table())
                    : relations.join(relations.table(), relations.table());
        }
    }

    /// Joins and other operators in any order.
    public static class Mixed extends Scenarios {
        @Override
        Relation draw(Relations relations, Dice dice) {
            Relation plan = relations.other();
            for (int joins = dice.between(1, 3); joins > 0; joins--) {
                Relation other = relations.other();
                plan = dice.oneIn(7)
                        ? relations.asOf(plan, other)
                        : dice.oneIn(4) ? relations.join(other, plan) : relations.join(plan, other);
                for (int steps = dice.between(0, 2); steps > 0; steps--) {
                    plan = relations.step(plan);
                }
            }
            return plan;
        }
    }

    /// Three to six joins, mostly inner, under a filter: what an optimizer puts in another order.
    public static class Chains extends Scenarios {
        @Override
        Relation draw(Relations relations, Dice dice) {
            Relation plan = relations.table();
            for (int joins = dice.between(3, 6); joins > 0; joins--) {
                Relation other = dice.oneIn(4) ? relations.other() : relations.table();
                plan = dice.oneIn(4) ? relations.join(plan, other) : relations.innerJoin(plan, other);
            }
            plan = relations.filter(plan);
            return dice.oneIn(2) ? plan : relations.step(plan);
        }
    }

    /// Enough rows to cross batches and morsels, partition a table, and make a filter of its keys worth pushing
    /// down.
    public static final class Large extends Mixed {
        @Override
        int size(Dice dice) {
            return dice.pick(List.of(3000, 3000, 5000, 5000, 20_000, 20_000, 70_000));
        }
    }
}
