package io.broadhead.expr.catalog;

import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.grammar.Suggestions;
import io.broadhead.expr.typed.Operand;
import io.broadhead.expr.typed.Term;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/// Every row-wise function, by name.
public final class Catalog {
    /// Functions that the reference lists together.
    public record Family(String title, List<ScalarFunction> functions) {
        @SafeVarargs
        static Family of(String title, List<ScalarFunction>... parts) {
            List<ScalarFunction> functions = new ArrayList<>();
            for (List<ScalarFunction> part : parts) {
                part.forEach(function -> functions.add(TimeArithmetic.extend(function)));
            }
            return new Family(title, List.copyOf(functions));
        }
    }

    private static final List<Family> FAMILIES = List.of(
            Family.of("Arithmetic", ArithmeticFunctions.all(), DivisionFunctions.all(), PowerFunctions.all()),
            Family.of("Exponentials and logarithms", ExponentialFunctions.all()),
            Family.of("Trigonometry", TrigonometricFunctions.all()),
            Family.of("Floats", FloatFunctions.all()),
            Family.of("Rounding", RoundingFunctions.all()),
            Family.of("Bits", BitFunctions.all()),
            Family.of("Hashes and random numbers", HashFunctions.all()),
            Family.of("Comparisons", ComparisonFunctions.all(), ExtremeFunctions.all()),
            Family.of("Sets", SetFunctions.all()),
            Family.of("Logic", LogicFunctions.all()),
            Family.of("Nulls and choices", ChoiceFunctions.all()),
            Family.of("Across a row", HorizontalFunctions.all()),
            Family.of("Conversions", ConversionFunctions.all()),
            Family.of("Searching strings", StringFunctions.all(), RegexFunctions.all(), KeywordFunctions.all()),
            Family.of("Classes of characters", ClassFunctions.all()),
            Family.of("Case and normal forms", CaseFunctions.all()),
            Family.of("Parts of strings", SubstringFunctions.all(), TrimFunctions.all(), SplitFunctions.all()),
            Family.of("Editing strings", PadFunctions.all(), EditFunctions.all()),
            Family.of("Encodings", CodeFunctions.all(), JsonFunctions.all()),
            Family.of("Time fields", TimeFieldFunctions.all()),
            Family.of("Time steps", TimeRounding.all(), TimeMoves.all(), BusinessDayFunctions.all()),
            Family.of("Time differences", TimeDifferences.all()),
            Family.of("Time zones", ZoneFunctions.all()),
            Family.of("Time conversions", TimeConstructors.all(), TimeCounts.all(), TimeWriter.all(), TimeReader.all()),
            Family.of("Time ranges", TimeRanges.all()),
            Family.of("Lists", ListFunctions.all(), ListPickFunctions.all(), ListShapeFunctions.all()),
            Family.of(
                    "Structs, maps and extensions",
                    StructFunctions.all(),
                    MapFunctions.all(),
                    ExtensionFunctions.all()));

    private static final List<ScalarFunction> ALL =
            FAMILIES.stream().flatMap(family -> family.functions().stream()).toList();

    private static final Map<String, ScalarFunction> BY_NAME = new LinkedHashMap<>();

    static {
        for (ScalarFunction function : ALL) {
            register(function.name(), function);
            function.aliases().forEach(alias -> register(alias, function));
        }
    }

    private Catalog() {}

    private static void register(String name, ScalarFunction function) {
        if (BY_NAME.put(name, function) != null) {
            throw new IllegalStateException("two functions are named " + name);
        }
    }

    public static List<Family> families() {
        return FAMILIES;
    }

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
