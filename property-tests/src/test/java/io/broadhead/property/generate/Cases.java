package io.broadhead.property.generate;

import io.broadhead.expr.CastOptions;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Expr;
import io.broadhead.expr.Exprs;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.Schema;
import io.broadhead.expr.catalog.Catalog;
import io.broadhead.expr.catalog.ScalarFunction;
import io.broadhead.lazy.plan.Plan;
import io.broadhead.property.recipes.Recipes;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ArbitrarySupplier;

/// The kinds of case that a property can ask for, as in `@ForAll(supplier = Cases.Plans.class)`.
public abstract class Cases implements ArbitrarySupplier<Case> {
    abstract Case draw(Dice dice);

    @Override
    public Arbitrary<Case> get() {
        return Arbitraries.fromGenerator(random -> draw(new Dice(random)));
    }

    /// A table, and no more of a plan than its scan.
    public static final class Tables extends Cases {
        @Override
        Case draw(Dice dice) {
            return scan(mixed(false, dice), false, dice);
        }
    }

    /// Each function in turn, on columns and literals of types that it takes. A function's cases depend on the seed and
    /// its name alone, so they stay the same when others are added or left out.
    public static final class Calls extends Cases {
        private static final int MOST_SCHEMAS = 2000;

        private record Round(ScalarFunction function, int number) {}

        private static final List<Round> ROUNDS = Functions.CHOSEN.stream()
                .flatMap(function ->
                        IntStream.range(0, Functions.rounds(function)).mapToObj(number -> new Round(function, number)))
                .toList();

        private int drawn;

        /// How many cases give every function all its rounds.
        public static int tries() {
            return ROUNDS.size();
        }

        @Override
        Case draw(Dice shared) {
            Round round = ROUNDS.get(drawn % ROUNDS.size());
            int seed = Objects.hash(
                    round.function.name(), round.number, drawn++ / ROUNDS.size(), Long.getLong("broadhead.seed", 0));
            Dice dice = new Dice(new Random(new SplittableRandom(seed).nextLong()));
            for (int attempt = 0; attempt < MOST_SCHEMAS; attempt++) {
                Recipe.Subject subject =
                        dice.oneIn(5) ? null : Recipes.of(round.function.name()).subject();
                Schema schema = related(
                        subject == null ? Types.any(dice) : subject.type().apply(dice), dice);
                Optional<Expr> call = new Expressions(schema, false, dice)
                        .call(
                                Functions.head(round.function, round.number, dice),
                                Exprs.col(schema.names().getFirst()));
                if (call.isPresent()) {
                    Case scan = scan(schema, false, dice);
                    return (subject == null ? scan : scan.with(scan.rows().withFirst(subject, dice)))
                            .then(select(List.of(call.get())));
                }
            }
            throw new AssertionError("no call of " + round.function.name() + " type-checks; it needs a recipe");
        }
    }

    /// A call or a cast on no rows, which need not type-check.
    public static final class Signatures extends Cases {
        @Override
        Case draw(Dice dice) {
            Schema schema = dice.oneIn(4) ? mixed(false, dice) : related(dice);
            Expressions expressions = new Expressions(schema, false, dice);
            Expr call = dice.oneIn(8)
                    ? expressions.uncheckedCast(expressions.stored())
                    : expressions.unchecked(dice.pick(Functions.CHOSEN), expressions.stored());
            return new Case(Rows.empty(schema), List.of(select(List.of(call))), Conditions.PLAIN);
        }
    }

    /// One column, cast to a type of every kind that it has a cast to, without options and with some.
    public static final class Casts extends Cases {
        @Override
        Case draw(Dice dice) {
            Case scan = scan(Rows.schemaOf(List.of(Types.any(dice)), false, dice), false, dice);
            Expr column = Exprs.col(scan.schema().names().getFirst());
            Stream<DataType> others = Stream.of(
                    DataType.BOOLEAN,
                    DataType.FLOAT32,
                    DataType.FLOAT64,
                    DataType.STRING,
                    Types.decimal(dice),
                    Types.decimal(dice),
                    Types.time(dice),
                    Types.time(dice),
                    DataType.dictionary(
                            Types.like(scan.schema().dtypes().getFirst(), dice).decoded()));
            List<Expr> casts = Stream.concat(Types.INTEGERS.stream(), others)
                    .flatMap(to -> Stream.of(column.tryCast(to), column.tryCast(to, options(dice))))
                    .filter(cast -> scan.then(select(List.of(cast))).typeChecks())
                    .toList();
            return scan.then(select(casts));
        }
    }

    /// Arithmetic, a comparison or a cast on dates, times, timestamps, durations and intervals.
    public static final class Times extends Cases {
        public static final List<String> FUNCTIONS = List.of(
                "add",
                "add_checked",
                "subtract_checked",
                "sub",
                "multiply_checked",
                "div",
                "divide_checked",
                "sign",
                "true_divide",
                "floor_divide",
                "floor_mod",
                "negate_checked",
                "abs_checked",
                "lt",
                "eq");

        @Override
        Case draw(Dice dice) {
            String function = dice.oneIn(4) ? null : dice.pick(FUNCTIONS);
            while (true) {
                DataType first = Moments.any(dice);
                DataType other = dice.oneIn(3) ? Types.any(dice) : Moments.any(dice);
                Schema schema = Rows.schemaOf(List.of(first, other), false, dice);
                Expr column = Exprs.col(schema.names().getFirst());
                Expr call = function != null
                        ? new Expressions(schema, false, dice).unchecked(Catalog.named(function), column)
                        : cast(column, first, other, dice);
                Case scan = scan(schema, dice.oneIn(2), dice);
                Case query = scan.with(scan.rows().withFirst(new Recipe.Subject(Moments::any, Moments::value), dice))
                        .then(select(List.of(call)));
                if (query.typeChecks()) {
                    return query;
                }
            }
        }

        private static Expr cast(Expr column, DataType from, DataType to, Dice dice) {
            CastOptions options = CastOptions.defaults()
                    .withAllowTimeTruncate(dice.oneIn(2))
                    .withAllowTimeOverflow(dice.oneIn(3))
                    .withAllowIntOverflow(dice.oneIn(3));
            return switch (dice.between(1, 4)) {
                case 1 -> column.cast(DataType.STRING);
                case 2 -> column.cast(DataType.STRING).tryCast(dice.oneIn(2) ? from : to);
                default -> column.cast(to, options);
            };
        }
    }

    /// One tree of calls, on values that often make it fail.
    public static final class Trees extends Cases {
        @Override
        Case draw(Dice dice) {
            Schema schema = dice.oneIn(2) ? mixed(false, dice) : related(dice);
            Expressions expressions = new Expressions(schema, false, dice);
            Expr tree = dice.several(1, 3, expressions::tree).getLast();
            return scan(schema, false, dice).then(select(List.of(tree)));
        }
    }

    /// Any nodes in any order.
    public static final class Plans extends Cases {
        @Override
        Case draw(Dice dice) {
            List<Function<Verbs, Verb>> shape = new ArrayList<>();
            for (int nodes = dice.between(1, 5); nodes > 0; nodes--) {
                shape.addAll(dice.oneIn(8) ? List.of(Verbs::sort, Verbs::limit) : List.of(Verbs::any));
            }
            if (dice.oneIn(8)) {
                shape.add(_ -> new Verb(List.of(), List.of(), (input, _, _) -> new Plan.Unordered(input)));
            }
            return plan(shape, dice);
        }
    }

    /// Filters directly over the scan, where statistics can skip rows.
    public static final class Filters extends Cases {
        @Override
        Case draw(Dice dice) {
            return plan(dice.several(1, 2, () -> Verbs::filter), dice);
        }
    }

    /// One filter on columns of like types, which often compares the first with the second or with a value of its own.
    public static final class Comparisons extends Cases {
        @Override
        Case draw(Dice dice) {
            Case scan = scan(related(dice), dice.oneIn(2), dice);
            List<String> names = scan.schema().names();
            Expr any = new Expressions(scan.schema(), false, dice).condition();
            List<Scalar> own = scan.rows().columns().getFirst();
            Expr other = own.isEmpty() || dice.oneIn(2) ? Exprs.col(names.get(1)) : Exprs.lit(dice.pick(own));
            Expr compared =
                    Exprs.col(names.getFirst()).call(dice.pick(List.of("eq", "eq", "lt", "le", "gt", "ge")), other);
            Case plan = scan.then(
                    Verb.filter(dice.pick(List.of(any, compared, compared, compared.and(any), compared.or(any)))));
            return plan.typeChecks() ? plan : scan.then(Verb.filter(any));
        }
    }

    /// What one fused kernel runs: perhaps a filter, and then a projection or an aggregation.
    public static final class Stages extends Cases {
        @Override
        Case draw(Dice dice) {
            Function<Verbs, Verb> last = dice.oneIn(3) ? Verbs::select : Verbs::reduce;
            return plan(dice.oneIn(3) ? List.of(last) : List.of(Verbs::filter, last), dice);
        }
    }

    /// Groups and sorts of enough rows to fill several morsels, partition a hash table and sort in parallel. They
    /// compute nothing that fails row by row, which the oracle is slow to trace.
    public static final class Large extends Cases {
        @Override
        Case draw(Dice dice) {
            Schema schema = Rows.schemaOf(dice.several(2, 4, () -> Types.any(dice)), false, dice);
            Rows rows = Rows.varied(schema, dice.pick(List.of(20_000, 70_000, 140_000, 400_000)), dice);
            List<Function<Verbs, Verb>> shape = dice.pick(List.of(
                    List.of(Verbs::groupBy),
                    List.of(Verbs::groupBy),
                    List.of(Verbs::filter, Verbs::reduce),
                    List.of(Verbs::unique),
                    List.of(Verbs::sort),
                    List.of(Verbs::sort, Verbs::limit)));
            Case plan = new Case(rows, List.of(), Conditions.forRows(rows.count(), dice));
            for (Function<Verbs, Verb> verb : shape) {
                plan = plan.then(verb.apply(new Verbs(new Expressions(plan.schema(), true, 0, dice), dice)));
            }
            return plan;
        }
    }

    private static Case plan(List<Function<Verbs, Verb>> shape, Dice dice) {
        boolean tame = dice.oneIn(2);
        Case plan = scan(mixed(tame, dice), tame, dice);
        for (Function<Verbs, Verb> verb : shape) {
            plan = plan.then(verb.apply(new Verbs(new Expressions(plan.schema(), tame, dice), dice)));
        }
        return plan;
    }

    static CastOptions options(Dice dice) {
        return new CastOptions(
                Stream.of(CastOptions.Loss.values()).filter(_ -> dice.oneIn(2)).collect(Collectors.toSet()));
    }

    private static Schema mixed(boolean tame, Dice dice) {
        return Rows.schemaOf(dice.several(2, 7, () -> Types.any(dice)), tame, dice);
    }

    private static Schema related(Dice dice) {
        return related(Types.any(dice), dice);
    }

    /// Three columns of like types, and one for the operands that are of another.
    private static Schema related(DataType first, Dice dice) {
        DataType other = dice.oneIn(2) ? dice.pick(Types.INTEGERS) : Types.any(dice);
        return Rows.schemaOf(List.of(first, Types.like(first, dice), Types.like(first, dice), other), false, dice);
    }

    private static Case scan(Schema schema, boolean tame, Dice dice) {
        Rows rows = Rows.of(schema, tame, dice);
        return new Case(rows, List.of(), Conditions.forRows(rows.count(), dice));
    }

    private static Verb select(List<Expr> exprs) {
        return Verb.select(IntStream.range(0, exprs.size())
                .mapToObj(i -> exprs.get(i).alias((Expressions.isNear(exprs.get(i)) ? Names.NEAR : Names.OTHER) + i))
                .toList());
    }
}
