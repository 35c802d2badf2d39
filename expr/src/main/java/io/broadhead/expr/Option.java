package io.broadhead.expr;

import io.broadhead.expr.grammar.Quoting;
import io.broadhead.expr.grammar.Suggestions;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.function.DoublePredicate;
import java.util.function.Predicate;

/// A named setting that a function declares, such as `ddof`. Its value is a `Boolean`, a `Long`, a `Double`
/// or a `String`, of the class of its default.
///
/// @param accepts the values that it takes, in words
/// @param choices the words that it takes, if it is a choice among words
public record Option(String name, Object fallback, String accepts, Predicate<Object> test, List<String> choices) {
    public static Option flag(String name, boolean fallback) {
        return new Option(name, fallback, "true or false", _ -> true, List.of());
    }

    public static Option integer(String name, long fallback) {
        return new Option(name, fallback, "an integer", _ -> true, List.of());
    }

    public static Option atLeast(String name, long least, long fallback) {
        return new Option(
                name, fallback, "an integer from " + least + " up", value -> (Long) value >= least, List.of());
    }

    public static Option number(String name, double fallback) {
        return new Option(name, fallback, "a number", _ -> true, List.of());
    }

    /// A number that passes a test, which `accepts` puts in words.
    public static Option number(String name, double fallback, String accepts, DoublePredicate test) {
        return new Option(name, fallback, accepts, value -> test.test((Double) value), List.of());
    }

    public static Option fraction(String name, double fallback) {
        return new Option(
                name, fallback, "a number from 0 to 1", value -> (Double) value >= 0 && (Double) value <= 1, List.of());
    }

    public static Option text(String name, String fallback) {
        return new Option(name, fallback, "a string", _ -> true, List.of());
    }

    /// One of an enum's constants, held and printed as its name in lower case.
    public static Option choice(String name, Enum<?> fallback) {
        return choice(name, fallback, List.of(fallback.getDeclaringClass().getEnumConstants()));
    }

    /// One of some of an enum's constants.
    public static Option choice(String name, Enum<?> fallback, Collection<? extends Enum<?>> constants) {
        List<String> words = constants.stream().map(Option::word).toList();
        return new Option(name, word(fallback), "one of " + String.join(", ", words), words::contains, words);
    }

    private static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    /// A value in the form in which it is held.
    ///
    /// @throws InvalidQueryException if this option does not take it
    Object checked(Object given) {
        Object value = switch (given) {
            case Enum<?> constant -> word(constant);
            case Integer _, Long _ ->
                fallback instanceof Double
                        ? (Object) ((Number) given).doubleValue()
                        : (Object) ((Number) given).longValue();
            default -> given;
        };
        if (value.getClass() == fallback.getClass() && test.test(value)) {
            return value;
        }
        throw new InvalidQueryException(
                value instanceof String word && !choices.isEmpty()
                        ? Suggestions.unknown(name, word, choices)
                        : "the option " + name + " takes " + accepts + ", not " + print(value));
    }

    String print(Object value) {
        return switch (value) {
            case String string -> choices.isEmpty() ? Quoting.quote(string) : string;
            case Double number -> Quoting.number(number);
            default -> value.toString();
        };
    }
}
