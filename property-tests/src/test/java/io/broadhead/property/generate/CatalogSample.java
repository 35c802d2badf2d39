package io.broadhead.property.generate;

import io.broadhead.expr.CastOptions;
import io.broadhead.expr.Compound;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Expr;
import io.broadhead.expr.Exprs;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.Schema;
import io.broadhead.expr.catalog.ScalarFunction;
import io.broadhead.expr.scalar.Lowering;
import io.broadhead.expr.scalar.Value;
import io.broadhead.expr.typed.Binder;
import io.broadhead.expr.typed.Term;
import io.broadhead.property.recipes.Recipes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Calls of the catalog's functions that can stand side by side in one projection. Each has columns of its own, on
/// which it fails for no row and gives a value for some.
public final class CatalogSample {
    /// More than a word of a bitmap.
    private static final int ROWS = 41;

    private static final int FEWEST_CALLS_BY_RECIPE = 4;
    private static final int MOST_DRAWS = 2000;
    private static final int DRAWS_PER_KIND = 3;

    private static final List<DataType> KINDS = Stream.concat(
                    Probes.COLUMNS.dtypes().stream().filter(type -> !(type instanceof DataType.Nested)),
                    Stream.of(DataType.FLOAT32, DataType.decimal(15, 3)))
            .toList();

    /// An expression and the columns that it reads.
    public record Call(Expr expr, Rows rows) {
        /// The function with each of its options' values, as [Functions#variants] has them.
        public Stream<String> variants() {
            return expr instanceof Compound call && call.head() instanceof Compound.Call head
                    ? Functions.variants(head)
                    : Stream.empty();
        }
    }

    private final Dice dice;
    private final Predicate<Case> takes;
    private int columns;

    /// @param takes whether a call may be in the sample, given as a case with no rows
    public CatalogSample(Dice dice, Predicate<Case> takes) {
        this.dice = dice;
        this.takes = takes;
    }

    /// Calls on each kind of column, and then calls by the function's recipe until the `wanted` variants are reached.
    public List<Call> calls(ScalarFunction function, Collection<String> wanted) {
        List<Call> calls = new ArrayList<>();
        for (DataType kind : kinds()) {
            IntStream.range(0, DRAWS_PER_KIND)
                    .mapToObj(_ -> draw(kind, null, (operands, first) -> operands.unchecked(function, first)))
                    .flatMap(Optional::stream)
                    .findFirst()
                    .ifPresent(calls::add);
        }
        Set<String> missing = new HashSet<>(wanted);
        calls.stream().flatMap(Call::variants).forEach(missing::remove);
        Recipe.Subject subject = Recipes.of(function.name()).subject();
        int owed = FEWEST_CALLS_BY_RECIPE;
        for (int round = 0; round < MOST_DRAWS && (owed > 0 || !missing.isEmpty()); round++) {
            Compound.Call head = Functions.head(function, round, dice);
            if (owed > 0 || Functions.variants(head).anyMatch(missing::contains)) {
                DataType type =
                        subject == null ? Types.any(dice) : subject.type().apply(dice);
                if (draw(type, subject, (operands, first) -> operands.unchecked(head, first))
                                .orElse(null)
                        instanceof Call call) {
                    calls.add(call);
                    call.variants().forEach(missing::remove);
                    owed--;
                }
            }
        }
        return calls;
    }

    /// A cast between each two kinds that have one, strict or not, with any options.
    public List<Call> casts() {
        List<Call> calls = new ArrayList<>();
        for (DataType from : kinds()) {
            for (DataType to : kinds()) {
                CastOptions options = dice.oneIn(2) ? CastOptions.defaults() : Cases.options(dice);
                draw(from, null, (_, first) -> dice.oneIn(2) ? first.cast(to, options) : first.tryCast(to, options))
                        .ifPresent(calls::add);
            }
        }
        return calls;
    }

    /// A narrow or unsigned integer and one of Arrow's other types stand for their kinds.
    private List<DataType> kinds() {
        return Stream.concat(KINDS.stream(), Stream.of(dice.pick(Types.INTEGERS), EveryType.of(0, dice)))
                .filter(type -> !type.decoded().equals(DataType.NULL))
                .toList();
    }

    private Optional<Call> draw(
            DataType first, Recipe.@Nullable Subject subject, BiFunction<Expressions, Expr, Expr> call) {
        List<DataType> types = List.of(first, Types.like(first, dice), dice.pick(Types.INTEGERS), Types.any(dice));
        Schema schema =
                Schema.of(types.stream().map(_ -> Names.OTHER + columns++).toList(), types);
        boolean tame = dice.oneIn(2);
        Expressions expressions = new Expressions(schema, tame, dice);
        Expr expr = call.apply(expressions, Exprs.col(schema.names().getFirst()));
        Term term;
        try {
            term = Binder.bind(expr, expressions);
        } catch (InvalidQueryException _) {
            return Optional.empty();
        }
        if (!takes.test(selecting(List.of(expr), Rows.empty(schema), Conditions.PLAIN))) {
            return Optional.empty();
        }
        Rows rows = Nesting.rows(schema, ROWS, tame, dice);
        return withoutFailures(term, subject == null ? rows : rows.withFirst(subject, dice))
                .map(kept -> new Call(expr, kept));
    }

    /// The rows that do not fail, repeated to fill the table, unless none gives a value.
    private static Optional<Rows> withoutFailures(Term term, Rows rows) {
        IntFunction<Value> at = row -> Lowering.forRow(
                term,
                column ->
                        rows.columns().get(rows.schema().indexOf(column.name())).get(row));
        boolean canFail = term.canFail();
        int[] kept = IntStream.range(0, ROWS)
                .filter(row -> !canFail || at.apply(row).failed().isFalse())
                .toArray();
        if (IntStream.of(kept).noneMatch(row -> at.apply(row).valid().isTrue())) {
            return Optional.empty();
        }
        return Optional.of(new Rows(
                rows.schema(),
                rows.columns().stream()
                        .map(column -> IntStream.range(0, ROWS)
                                .mapToObj(row -> column.get(kept[row % kept.length]))
                                .toList())
                        .toList()));
    }

    /// One projection of all the calls. Each output is named for its call and the type of its first column.
    public Case sideBySide(List<Call> calls) {
        Map<String, List<Scalar>> read = new LinkedHashMap<>();
        List<Expr> outputs = new ArrayList<>();
        for (Call call : calls) {
            Schema schema = call.rows.schema();
            for (String name :
                    Binder.bind(call.expr, new Expressions(schema, true, dice)).columns()) {
                read.put(name, call.rows.columns().get(schema.indexOf(name)));
            }
            outputs.add(call.expr.alias(outputs.size() + ": " + call.expr.toSExpr() + " of " + schema));
        }
        Schema schema = Schema.of(
                List.copyOf(read.keySet()),
                read.values().stream().map(column -> column.getFirst().dtype()).toList());
        return selecting(outputs, new Rows(schema, List.copyOf(read.values())), Conditions.forRows(ROWS, dice));
    }

    private static Case selecting(List<Expr> outputs, Rows rows, Conditions conditions) {
        return new Case(rows, List.of(Verb.select(outputs)), conditions);
    }
}
