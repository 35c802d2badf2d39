package io.broadhead.expr.catalog;

import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.grammar.Suggestions;
import io.broadhead.expr.typed.Operand;
import io.broadhead.expr.typed.Term;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/// Every row-wise function, by name.
public final class Catalog {
    private static final List<ScalarFunction> ALL = Stream.of(
                    ArithmeticFunctions.all(),
                    DivisionFunctions.all(),
                    PowerFunctions.all(),
                    FloatFunctions.all(),
                    RoundingFunctions.all(),
                    ComparisonFunctions.all(),
                    LogicFunctions.all(),
                    BitFunctions.all(),
                    ChoiceFunctions.all(),
                    StringFunctions.all(),
                    ListFunctions.all(),
                    StructFunctions.all(),
                    SubstringFunctions.all(),
                    TimeFunctions.all())
            .flatMap(List::stream)
            .toList();

    private static final Map<String, ScalarFunction> BY_NAME = new LinkedHashMap<>();

    static {
        for (ScalarFunction function : ALL) {
            BY_NAME.put(function.name(), function);
            function.aliases().forEach(alias -> BY_NAME.put(alias, function));
        }
    }

    private Catalog() {}

    public static List<ScalarFunction> all() {
        return ALL;
    }

    /// The function with this name or alias.
    ///
    /// @throws InvalidQueryException if there is none
    public static ScalarFunction named(String name) {
        ScalarFunction function = BY_NAME.get(name);
        if (function == null) {
            throw new InvalidQueryException(Suggestions.unknown("function", name, BY_NAME.keySet()));
        }
        return function;
    }

    /// A call on arguments that already have types.
    public static Term call(String name, Term... arguments) {
        return named(name)
                .apply(Arrays.stream(arguments)
                        .map(term -> new Operand(term, false))
                        .toList());
    }
}
