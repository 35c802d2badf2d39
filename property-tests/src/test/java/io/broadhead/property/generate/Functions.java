package io.broadhead.property.generate;

import io.broadhead.expr.Compound;
import io.broadhead.expr.Option;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.catalog.Catalog;
import io.broadhead.expr.catalog.ScalarFunction;
import io.broadhead.property.recipes.Recipes;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// The functions that cases call, and the options that they give them.
public final class Functions {
    /// These have properties of their own.
    public static final Set<String> NESTED = Set.of("Lists", "Structs, maps and extensions");

    private static final List<Long> INTEGERS = List.of(-7L, -2L, -1L, 0L, 1L, 2L, 3L, 5L, 12L);
    private static final List<Double> NUMBERS = List.of(-1.5, 0.0, 0.25, 0.5, 1.0, 10.0);
    private static final int LEAST_ROUNDS = 16;
    private static final int ROUNDS_PER_CHOICE = 4;

    /// `-Dbroadhead.functions=REGEX` keeps those whose name or family it matches.
    public static final List<ScalarFunction> CHOSEN =
            chosen(Pattern.compile(System.getProperty("broadhead.functions", ".*")));

    private Functions() {}

    private static List<ScalarFunction> chosen(Pattern wanted) {
        return Catalog.families().stream()
                .filter(family -> !NESTED.contains(family.title()))
                .flatMap(family -> family.functions().stream()
                        .filter(function ->
                                Stream.of(family.title(), function.name()).anyMatch(wanted.asMatchPredicate())))
                .toList();
    }

    /// How many cases reach each value of each flag and choice several times.
    static int rounds(ScalarFunction function) {
        return function.defaults().declared().stream()
                .mapToInt(option -> ROUNDS_PER_CHOICE * choices(option).size())
                .reduce(LEAST_ROUNDS, Math::max);
    }

    /// The function's name, and that with each value of each of its flags and choices.
    public static Stream<String> variants(ScalarFunction function) {
        return Stream.concat(
                Stream.of(function.name()),
                function.defaults().declared().stream()
                        .flatMap(option ->
                                choices(option).stream().map(value -> variant(function.name(), option.name(), value))));
    }

    /// Those of [#variants] that a call is.
    public static Stream<String> variants(Compound.Call call) {
        List<Scalar> values = call.options().scalars();
        return Stream.concat(
                Stream.of(call.function()),
                IntStream.range(0, values.size())
                        .mapToObj(i -> variant(
                                call.function(),
                                call.options().names().get(i),
                                values.get(i).value())));
    }

    private static String variant(String function, String option, Object value) {
        return function + " " + option + "=" + value;
    }

    /// Early rounds go through the choices in turn.
    static Compound.Call head(ScalarFunction function, int round, Dice dice) {
        Compound.Call head = new Compound.Call(function.name());
        int place = 0;
        for (Option option : function.defaults().declared()) {
            List<?> choices = choices(option);
            boolean inTurn = round < ROUNDS_PER_CHOICE * choices.size();
            Function<Dice, Object> own = Recipes.of(function.name()).options().get(option.name());
            Object value = own != null
                    ? own.apply(dice)
                    : inTurn
                            ? choices.get((round + place++ * (round / choices.size())) % choices.size())
                            : any(option, dice);
            head = head.with(option.name(), value);
        }
        return head;
    }

    private static List<?> choices(Option option) {
        return option.fallback() instanceof Boolean ? List.of(false, true) : option.choices();
    }

    private static Object any(Option option, Dice dice) {
        if (!choices(option).isEmpty()) {
            return dice.pick(choices(option));
        }
        Object value = switch (option.fallback()) {
            case Long _ -> dice.pick(INTEGERS);
            case Double _ -> dice.pick(NUMBERS);
            default -> option.fallback();
        };
        return option.test().test(value) && !dice.oneIn(5) ? value : option.fallback();
    }
}
