package io.broadhead.property.generate;

import static io.broadhead.expr.Exprs.col;

import io.broadhead.expr.Compound;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Expr;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.Schema;
import io.broadhead.expr.TimeUnit;
import io.broadhead.expr.catalog.ScalarFunction;
import io.broadhead.expr.typed.Binder;
import io.broadhead.expr.typed.Term;
import io.broadhead.property.recipes.Recipes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Finds calls of a function that type-check, for tests of the catalog itself.
public final class Probes {
    private static final int ATTEMPTS = 24;
    private static final int MOST_PER_KIND = 8;

    /// A column of each kind, named for it.
    public static final Schema COLUMNS = schema(
            "Booleans",
            DataType.BOOLEAN,
            "integers",
            DataType.INT64,
            "floats",
            DataType.FLOAT64,
            "decimals",
            DataType.decimal(38, 2),
            "strings",
            DataType.STRING,
            "dates",
            DataType.DATE,
            "timestamps",
            DataType.timestamp(TimeUnit.SECOND),
            "zoned timestamps",
            DataType.timestamp(TimeUnit.MICROSECOND, "Europe/Berlin"),
            "times",
            DataType.time(TimeUnit.MICROSECOND),
            "durations",
            DataType.duration(TimeUnit.MILLISECOND),
            "intervals",
            DataType.INTERVAL,
            "binaries",
            DataType.BINARY,
            "enums",
            DataType.enumOf(List.of("b", "a")),
            "decimals past 38 digits",
            DataType.decimal256(50, 2),
            "maps",
            DataType.map(DataType.STRING, DataType.INT64),
            "lists",
            DataType.list(DataType.INT64),
            "lists of strings",
            DataType.list(DataType.STRING));

    private Probes() {}

    private static Schema schema(Object... pairs) {
        List<Object> all = List.of(pairs);
        return Schema.of(
                all.stream()
                        .filter(String.class::isInstance)
                        .map(String.class::cast)
                        .toList(),
                all.stream()
                        .filter(DataType.class::isInstance)
                        .map(DataType.class::cast)
                        .toList());
    }

    /// A call whose value is of one kind of column, with its type-checked form.
    public record Probe(String kind, Expr call, Term.Apply term) {}

    /// A call on each of [#COLUMNS] that the function takes, or several if it has options or a recipe.
    public static List<Probe> of(ScalarFunction function) {
        return COLUMNS.names().stream().flatMap(kind -> probes(function, kind)).toList();
    }

    private static Stream<Probe> probes(ScalarFunction function, String kind) {
        Expressions expressions = new Expressions(COLUMNS, true, new Dice(new Random(0)));
        List<Expr> alike = new ArrayList<>(Collections.nCopies(function.types().fewest(), col(kind)));
        if (function.syntax() == ScalarFunction.Syntax.BRANCHES) {
            alike.set(0, col(COLUMNS.names().getFirst()));
        }
        boolean varies = !function.defaults().isEmpty()
                || !Recipes.of(function.name()).functions().isEmpty();
        Compound.Call head = new Compound.Call(function.name());
        Stream<Supplier<Expr>> candidates = Stream.concat(
                Stream.of(() -> new Compound(head, alike)),
                IntStream.range(0, ATTEMPTS)
                        .mapToObj(round -> () -> new Compound(
                                round % 2 == 0 ? head : Functions.head(function, round, expressions.dice()),
                                expressions.inOrder(function, col(kind)))));
        return candidates
                .flatMap(candidate -> {
                    try {
                        Expr call = candidate.get();
                        return Binder.bind(call, expressions) instanceof Term.Apply term
                                ? Stream.of(new Probe(kind, call, term))
                                : Stream.empty();
                    } catch (InvalidQueryException _) {
                        return Stream.<Probe>empty();
                    }
                })
                .limit(varies ? MOST_PER_KIND : 1);
    }
}
