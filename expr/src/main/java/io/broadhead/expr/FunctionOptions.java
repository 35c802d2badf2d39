package io.broadhead.expr;

import static java.util.Objects.requireNonNull;

import io.broadhead.expr.grammar.Suggestions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// A value for each [Option] that a function declares. It prints as the grammar's `(name value)` pairs, all
/// of them, so that stored text never depends on a default.
public final class FunctionOptions {
    public static final FunctionOptions NONE = of();

    private final List<Option> declared;
    private final List<Object> values;

    private FunctionOptions(List<Option> declared, List<Object> values) {
        this.declared = declared;
        this.values = values;
    }

    /// Declares options, each at its default.
    public static FunctionOptions of(Option... declared) {
        return new FunctionOptions(
                List.of(declared), Arrays.stream(declared).map(Option::fallback).toList());
    }

    /// These options with one set to a Boolean, a number, a string or an enum's constant.
    ///
    /// @throws InvalidQueryException if there is no such option, or it does not take the value
    public FunctionOptions with(String name, Object value) {
        int index = indexOf(name);
        List<Object> changed = new ArrayList<>(values);
        changed.set(index, declared.get(index).checked(requireNonNull(value, name)));
        return new FunctionOptions(declared, List.copyOf(changed));
    }

    private int indexOf(String name) {
        for (int index = 0; index < declared.size(); index++) {
            if (declared.get(index).name().equals(name)) {
                return index;
            }
        }
        throw new InvalidQueryException(Suggestions.unknown("option", name, names()));
    }

    public List<Option> declared() {
        return declared;
    }

    public List<String> names() {
        return declared.stream().map(Option::name).toList();
    }

    public boolean isEmpty() {
        return declared.isEmpty();
    }

    public boolean flag(String name) {
        return (Boolean) values.get(indexOf(name));
    }

    public long integer(String name) {
        return (Long) values.get(indexOf(name));
    }

    public double number(String name) {
        return (Double) values.get(indexOf(name));
    }

    public String text(String name) {
        return (String) values.get(indexOf(name));
    }

    public <E extends Enum<E>> E choice(String name, Class<E> type) {
        return Enum.valueOf(type, text(name).toUpperCase(Locale.ROOT));
    }

    /// The values in the order of declaration, as bool, i64, f64 or str.
    public List<Scalar> scalars() {
        return values.stream()
                .map(value -> Scalar.of(
                        switch (value) {
                            case Boolean _ -> DataType.BOOLEAN;
                            case Long _ -> DataType.INT64;
                            case Double _ -> DataType.FLOAT64;
                            default -> DataType.STRING;
                        },
                        value))
                .toList();
    }

    /// Checks that these are values for the options that `function` declares as `defaults`.
    public void checkAgainst(FunctionOptions defaults, String function) {
        if (!declared.equals(defaults.declared)) {
            throw new InvalidQueryException(
                    "the options " + names() + " are not those of " + function + ", which has " + defaults.names());
        }
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof FunctionOptions that && values.equals(that.values) && names().equals(that.names());
    }

    @Override
    public int hashCode() {
        return values.hashCode();
    }

    /// Each pair with a space before it.
    @Override
    public String toString() {
        return IntStream.range(0, values.size())
                .mapToObj(i ->
                        " (" + declared.get(i).name() + " " + declared.get(i).print(values.get(i)) + ")")
                .collect(Collectors.joining());
    }
}
