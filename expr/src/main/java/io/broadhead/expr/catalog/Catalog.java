package io.broadhead.expr.catalog;

import static java.util.Objects.requireNonNull;

import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.grammar.Suggestions;
import io.broadhead.expr.typed.Operand;
import io.broadhead.expr.typed.Term;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Every row-wise function, by name.
public final class Catalog {
    /// Functions that the reference lists together.
    public static final class Family {
        private final String title;
        private final Supplier<List<List<ScalarFunction>>> parts;
        private final AtomicReference<@Nullable List<ScalarFunction>> functions = new AtomicReference<>();

        private Family(String title, Supplier<List<List<ScalarFunction>>> parts) {
            this.title = title;
            this.parts = parts;
        }

        public String title() {
            return title;
        }

        /// It takes no lock, since making the functions initializes classes. Where threads race, the first one's stand.
        public List<ScalarFunction> functions() {
            if (functions.get() == null) {
                List<ScalarFunction> made = new ArrayList<>();
                parts.get().forEach(part -> part.forEach(function -> made.add(TimeArithmetic.extend(function))));
                functions.compareAndSet(null, List.copyOf(made));
            }
            return requireNonNull(functions.get());
        }
    }

    /// Making every function takes a sixth of a second. So a name is sought in one family after another, and those that
    /// most queries need come first.
    private static final List<Family> FAMILIES = List.of(
            new Family(
                    "Arithmetic",
                    () -> List.of(ArithmeticFunctions.all(), DivisionFunctions.all(), PowerFunctions.all())),
            new Family("Comparisons", () -> List.of(ComparisonFunctions.all(), ExtremeFunctions.all())),
            new Family("Logic", () -> List.of(LogicFunctions.all())),
            new Family("Nulls and choices", () -> List.of(ChoiceFunctions.all())),
            new Family("Sets", () -> List.of(SetFunctions.all())),
            new Family("Floats", () -> List.of(FloatFunctions.all())),
            new Family("Rounding", () -> List.of(RoundingFunctions.all())),
            new Family("Exponentials and logarithms", () -> List.of(ExponentialFunctions.all())),
            new Family("Trigonometry", () -> List.of(TrigonometricFunctions.all())),
            new Family("Bits", () -> List.of(BitFunctions.all())),
            new Family("Hashes and random numbers", () -> List.of(HashFunctions.all())),
            new Family("Across a row", () -> List.of(HorizontalFunctions.all())),
            new Family("Conversions", () -> List.of(ConversionFunctions.all())),
            new Family(
                    "Searching strings",
                    () -> List.of(StringFunctions.all(), RegexFunctions.all(), KeywordFunctions.all())),
            new Family("Classes of characters", () -> List.of(ClassFunctions.all())),
            new Family("Case and normal forms", () -> List.of(CaseFunctions.all())),
            new Family(
                    "Parts of strings",
                    () -> List.of(SubstringFunctions.all(), TrimFunctions.all(), SplitFunctions.all())),
            new Family("Editing strings", () -> List.of(PadFunctions.all(), EditFunctions.all())),
            new Family("Encodings", () -> List.of(CodeFunctions.all(), JsonFunctions.all())),
            new Family("Time fields", () -> List.of(TimeFieldFunctions.all())),
            new Family("Time steps", () -> List.of(TimeRounding.all(), TimeMoves.all(), BusinessDayFunctions.all())),
            new Family("Time differences", () -> List.of(TimeDifferences.all())),
            new Family("Time zones", () -> List.of(ZoneFunctions.all())),
            new Family(
                    "Time conversions",
                    () -> List.of(TimeConstructors.all(), TimeCounts.all(), TimeWriter.all(), TimeReader.all())),
            new Family("Time ranges", () -> List.of(TimeRanges.all())),
            new Family("Lists", () -> List.of(ListFunctions.all(), ListPickFunctions.all(), ListShapeFunctions.all())),
            new Family(
                    "Structs, maps and extensions",
                    () -> List.of(StructFunctions.all(), MapFunctions.all(), ExtensionFunctions.all())));

    private static final Map<String, ScalarFunction> FOUND = new ConcurrentHashMap<>();

    private Catalog() {}

    private static final class Transcendental {
        static final Set<String> NAMES = Stream.of(
                        PowerFunctions.all(), ExponentialFunctions.all(), TrigonometricFunctions.all())
                .flatMap(List::stream)
                .map(ScalarFunction::name)
                .collect(Collectors.toUnmodifiableSet());
    }

    /// Whether it is a power, a root, an exponential or a trigonometric function, which take many steps on floats.
    public static boolean isTranscendental(ScalarFunction function) {
        return Transcendental.NAMES.contains(function.name());
    }

    public static List<Family> families() {
        return FAMILIES;
    }

    public static List<ScalarFunction> all() {
        return FAMILIES.stream().flatMap(family -> family.functions().stream()).toList();
    }

    /// Every name and alias.
    public static List<String> names() {
        return all().stream()
                .flatMap(function -> Stream.concat(Stream.of(function.name()), function.aliases().stream()))
                .toList();
    }

    /// The function with this name or alias.
    ///
    /// @throws InvalidQueryException if there is none
    public static ScalarFunction named(String name) {
        if (FOUND.get(name) instanceof ScalarFunction known) {
            return known;
        }
        for (Family family : FAMILIES) {
            for (ScalarFunction function : family.functions()) {
                if (function.name().equals(name) || function.aliases().contains(name)) {
                    FOUND.put(name, function);
                    return function;
                }
            }
        }
        throw new InvalidQueryException(Suggestions.unknown("function", name, names()));
    }

    /// A call on arguments that already have types.
    public static Term call(String name, Term... arguments) {
        return named(name)
                .apply(Arrays.stream(arguments)
                        .map(term -> new Operand(term, false))
                        .toList());
    }
}
