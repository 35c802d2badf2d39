package io.broadhead.property.generate;

import static io.broadhead.expr.Exprs.lit;

import io.broadhead.expr.ColumnLiteral;
import io.broadhead.expr.Compound;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Expr;
import io.broadhead.expr.Exprs;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.Schema;
import io.broadhead.expr.catalog.Catalog;
import io.broadhead.expr.catalog.ScalarFunction;
import io.broadhead.expr.typed.Binder;
import io.broadhead.expr.typed.Term;
import io.broadhead.property.recipes.Recipes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Grows expressions over a schema. Each new one calls a function on earlier ones, so trees share subtrees.
///
/// It tries operands until the type checker takes them, and so reaches any function that joins the catalog.
final class Expressions implements Binder.Scope {
    private static final int MOST_CALLS = 4;
    private static final int ATTEMPTS = 12;

    private static final List<String> COMPARISONS =
            List.of("eq", "ne", "ne", "lt", "le", "gt", "gt", "ge", "ge", "is_in");

    private final Schema schema;
    private final boolean tame;
    private final int mostCalls;
    private final Dice dice;
    private final List<Expr> columns;
    private final List<Expr> made;

    Expressions(Schema schema, boolean tame, Dice dice) {
        this(schema, tame, MOST_CALLS, dice);
    }

    /// With a `mostCalls` of 0, every tree is a column.
    Expressions(Schema schema, boolean tame, int mostCalls, Dice dice) {
        this.mostCalls = mostCalls;
        this.schema = schema;
        this.tame = tame;
        this.dice = dice;
        this.columns = schema.names().stream()
                .filter(name -> !Names.isNear(name))
                .map(Exprs::col)
                .toList();
        this.made = new ArrayList<>(columns.isEmpty() ? List.of(lit(true)) : columns);
    }

    static boolean isNear(Expr expr) {
        return expr instanceof Compound call
                && call.head() instanceof Compound.Call(String name, var _)
                && Recipes.of(name).near();
    }

    Dice dice() {
        return dice;
    }

    Schema schema() {
        return schema;
    }

    boolean makesCalls() {
        return mostCalls > 0;
    }

    /// A column, or else a constant.
    Expr stored() {
        return dice.pick(columns.isEmpty() ? made : columns);
    }

    /// A tree of up to a few calls, whose value is exact.
    Expr tree() {
        Expr last = stored();
        for (int calls = Math.min(mostCalls, dice.between(1, MOST_CALLS)); calls > 0; calls--) {
            Optional<Expr> next = dice.oneIn(6) ? cast() : call(dice.pick(Functions.CHOSEN));
            if (next.isPresent() && !isNear(next.get()) && Types.isCommon(typeOf(next.get()))) {
                last = withKnownSigns(next.get());
                made.add(last);
            }
        }
        return last;
    }

    /// A Boolean that holds on some rows more often than not.
    Expr condition() {
        if (dice.oneIn(4)) {
            return condition().call(dice.pick(List.of("and", "or", "and_kleene", "or_kleene")), condition());
        }
        Expr subject = dice.oneIn(3) ? tree() : stored();
        if (typeOf(subject).equals(DataType.BOOLEAN)) {
            return subject;
        }
        return wellTyped(() -> unchecked(Catalog.named(dice.pick(COMPARISONS)), subject))
                .filter(_ -> !dice.oneIn(10))
                .orElseGet(subject::isNotNull);
    }

    /// A column or a tree whose type passes a test, if one turns up.
    Optional<Expr> typed(Predicate<DataType> test) {
        return Stream.generate(() -> dice.oneIn(3) ? tree() : stored())
                .limit(ATTEMPTS)
                .filter(expr -> test.test(typeOf(expr)))
                .findFirst();
    }

    Optional<Expr> call(ScalarFunction function) {
        return wellTyped(() -> unchecked(function, earlier()));
    }

    /// A call with these options, which is on `first` more often than not.
    Optional<Expr> call(Compound.Call head, Expr first) {
        return wellTyped(() -> unchecked(head, first));
    }

    /// A call that may not type-check.
    Expr unchecked(ScalarFunction function, Expr first) {
        return unchecked(Functions.head(function, Integer.MAX_VALUE, dice), first);
    }

    Expr unchecked(Compound.Call head, Expr first) {
        ScalarFunction function = Catalog.named(head.function());
        if (byRecipe(function, first) instanceof List<Expr> arguments) {
            return new Compound(head, arguments);
        }
        List<Expr> arguments = alike(function, first);
        boolean commutes =
                function.syntax() != ScalarFunction.Syntax.SET && function.syntax() != ScalarFunction.Syntax.BRANCHES;
        return new Compound(head, commutes && dice.oneIn(3) ? arguments.reversed() : arguments);
    }

    /// Arguments in which `first` stays the first value.
    List<Expr> inOrder(ScalarFunction function, Expr first) {
        return byRecipe(function, first) instanceof List<Expr> arguments ? arguments : alike(function, first);
    }

    private @Nullable List<Expr> byRecipe(ScalarFunction function, Expr first) {
        List<Expr> rest = Recipes.of(function.name()).rest().apply(new Operands(first));
        return rest == null
                ? null
                : Stream.concat(Stream.of(first), rest.stream()).toList();
    }

    private List<Expr> alike(ScalarFunction function, Expr first) {
        int fewest = function.types().fewest();
        int arity = dice.between(fewest, Math.min(function.types().most(), fewest + 3));
        List<Expr> arguments = new ArrayList<>(List.of(first));
        while (arguments.size() < arity) {
            arguments.add(function.syntax() == ScalarFunction.Syntax.SET ? literal(first) : beside(first));
        }
        if (function.syntax() == ScalarFunction.Syntax.BRANCHES) {
            arguments = new ArrayList<>(arguments.subList((arity + 1) % 2, arity));
            arguments.set(1, first);
            for (int i = 0; i < arguments.size() - 1; i += 2) {
                arguments.set(i, condition());
            }
        }
        return arguments;
    }

    private final class Operands implements Recipe.Operands {
        private final Expr first;

        Operands(Expr first) {
            this.first = first;
        }

        @Override
        public Dice dice() {
            return dice;
        }

        @Override
        public Expr first() {
            return first;
        }

        @Override
        public DataType type() {
            return typeOf(first);
        }

        @Override
        public Expr typed(Predicate<DataType> test, Expr otherwise) {
            List<Expr> fitting =
                    made.stream().filter(expr -> test.test(typeOf(expr))).toList();
            return fitting.isEmpty() ? otherwise : dice.pick(fitting);
        }

        @Override
        public Expr literal() {
            return Expressions.this.literal(first);
        }
    }

    Optional<Expr> cast() {
        return wellTyped(() -> uncheckedCast(earlier()));
    }

    Expr uncheckedCast(Expr source) {
        DataType to = dice.oneIn(2) ? Types.any(dice) : Types.like(typeOf(source), dice);
        return dice.oneIn(3) ? source.cast(to) : source.tryCast(to);
    }

    DataType typeOf(Expr expr) {
        return Binder.bind(expr, this).type().decoded();
    }

    private Expr earlier() {
        return made.size() > columns.size() && dice.oneIn(2) ? made.getLast() : dice.pick(made);
    }

    private Expr beside(Expr first) {
        return dice.oneIn(3) ? literal(first) : dice.pick(made);
    }

    private Expr literal(Expr neighbour) {
        if (typeOf(neighbour) instanceof DataType.Nested) {
            return lit(dice.between(0, 2));
        }
        DataType type = Types.like(typeOf(neighbour), dice);
        if (dice.oneIn(15)) {
            return lit(dice.oneIn(2) ? null : Scalar.of(type, null));
        }
        Scalar value = Values.of(type, tame || dice.oneIn(2), dice);
        if (!(value.value() instanceof Number number) || dice.oneIn(3)) {
            return lit(value);
        }
        return lit(type.decoded() instanceof DataType.Int ? number : (Object) number.doubleValue());
    }

    private Optional<Expr> wellTyped(Supplier<Expr> candidate) {
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            Expr expr = candidate.get();
            try {
                var _ = typeOf(expr);
                return Optional.of(expr);
            } catch (InvalidQueryException _) {
                // Other operands may fit.
            }
        }
        return Optional.empty();
    }

    private static Expr withKnownSigns(Expr expr) {
        if (expr instanceof Compound call && call.head().equals(new Compound.Call("signbit"))) {
            Expr operand = call.arguments().getFirst();
            return Names.isStored(operand) ? expr : operand.isNan().or(expr);
        }
        return expr;
    }

    @Override
    public Term column(String name) {
        return new Term.Column(name, schema.dtype(name));
    }

    @Override
    public Term data(ColumnLiteral column) {
        throw new AssertionError("no series is generated");
    }

    @Override
    public Term aggregate(Compound.Aggregate head, List<Expr> arguments) {
        throw new AssertionError("only row-wise expressions are typed here");
    }
}
