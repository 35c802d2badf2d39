package io.broadhead.expr;

import static java.util.Objects.requireNonNull;

import io.broadhead.expr.catalog.Catalog;
import io.broadhead.expr.catalog.ScalarFunction;
import io.broadhead.expr.grammar.Printer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// An expression made of others: a head, which says what is done, and its arguments.
public final class Compound implements Expr {
    /// How deeply expressions may nest.
    public static final int MAX_DEPTH = 400;

    /// How many nodes an expression may have, counting a shared part each time that it appears.
    public static final int MAX_NODES = 1_000_000;

    static final String UNNAMED = "literal";

    /// What a compound expression does with its arguments.
    public sealed interface Head {
        default FunctionOptions options() {
            return FunctionOptions.NONE;
        }
    }

    /// Applies a function of the catalog. The name is canonical, whichever alias was given.
    public record Call(String function, FunctionOptions options) implements Head {
        public Call {
            function = Catalog.named(function).name();
            options.checkAgainst(Catalog.named(function).defaults(), function);
        }

        public Call(String function) {
            this(function, Catalog.named(function).defaults());
        }

        public Call with(String option, Object value) {
            return new Call(function, options.with(option, value));
        }
    }

    /// Converts to a type. A value that does not convert raises if `strict`, and else gives null.
    public record Cast(DataType to, boolean strict, CastOptions losses) implements Head {
        /// A cast that loses nothing has no pairs.
        @Override
        public FunctionOptions options() {
            return losses.allowed().isEmpty() ? FunctionOptions.NONE : losses.pairs();
        }
    }

    /// Reduces each group to one value. Only `len` may have no argument.
    public record Aggregate(Aggregation function, FunctionOptions options) implements Head {
        public Aggregate {
            options.checkAgainst(function.defaults(), function.symbol());
        }

        public Aggregate(Aggregation function) {
            this(function, function.defaults());
        }

        public Aggregate with(String option, Object value) {
            return new Aggregate(function, options.with(option, value));
        }
    }

    /// Reads other rows, or drops or reorders values.
    public record Window(WindowFunction function, FunctionOptions options) implements Head {
        public Window {
            options.checkAgainst(function.defaults(), function.symbol());
        }

        public Window with(String option, Object value) {
            return new Window(function, options.with(option, value));
        }

        Window with(SortOrder order) {
            return with("descending", order.descending())
                    .with("nulls_first", order.nullsFirst())
                    .with("float_order", order.floats());
        }

        /// The order of a `sort` or an `order_by`.
        public SortOrder order() {
            return new SortOrder(
                    options.flag("descending"),
                    options.flag("nulls_first"),
                    options.choice("float_order", FloatOrder.class));
        }

        public Expr of(Expr... arguments) {
            return new Compound(this, List.of(arguments));
        }
    }

    /// A fold whose operands hold a selector, so that it waits for a schema. Its last argument is the [step][RowFolds].
    public record Fold(boolean cumulative) implements Head {
        public String symbol() {
            return cumulative ? "cum_reduce" : "reduce";
        }
    }

    /// Names each result of an expression that holds a selector, once its columns are known.
    public record Rename(Naming naming) implements Head {}

    /// Computes an expression of [Exprs#element] on the list that is the first argument. The others are the columns
    /// that the expression names.
    ///
    /// @param reduces whether an expression that has one value gives that, rather than a list of it
    public record PerElement(Expr body, boolean reduces) implements Head {
        public String symbol() {
            return reduces ? "list_agg" : "list_eval";
        }

        /// The names of the columns, in order of first use.
        public List<String> columns() {
            return leaves(body).distinct().toList();
        }

        private static Stream<String> leaves(Expr expr) {
            return switch (expr) {
                case Expr.Col(String name) -> Stream.of(name);
                case Compound call -> call.arguments.stream().flatMap(PerElement::leaves);
                case ColumnSelector _, Expr.Data _ ->
                    throw new InvalidQueryException(
                            "an expression of a list's elements cannot hold a selector or a series");
                default -> Stream.empty();
            };
        }

        public Expr of(Expr lists) {
            return new Compound(
                    this,
                    Stream.concat(Stream.of(lists), columns().stream().map(Exprs::col))
                            .toList());
        }
    }

    public record Alias(String name) implements Head {
        public Alias {
            requireNonNull(name, "name");
        }
    }

    private final Head head;
    private final List<Expr> arguments;
    private final int depth;
    private final int nodes;
    private final int hash;
    private final boolean holdsSelector;

    public Compound(Head head, List<Expr> arguments) {
        checkArguments(head, arguments);
        Compound body = head instanceof PerElement(Compound inner, var _) ? inner : null;
        int deepest = body == null ? 0 : body.depth;
        long total = body == null ? 1 : 1L + body.nodes;
        for (Expr argument : arguments) {
            deepest = Math.max(deepest, argument instanceof Compound inner ? inner.depth : 0);
            total += argument instanceof Compound inner ? inner.nodes : 1;
        }
        if (deepest >= MAX_DEPTH || total > MAX_NODES) {
            throw new LimitException("an expression may nest " + MAX_DEPTH + " deep and have " + MAX_NODES
                    + " nodes; compute a part of it as a column first");
        }
        this.head = head;
        this.arguments = List.copyOf(arguments);
        this.depth = deepest + 1;
        this.nodes = (int) total;
        this.holdsSelector = arguments.stream()
                .anyMatch(argument ->
                        argument instanceof Compound inner ? inner.holdsSelector : argument instanceof ColumnSelector);
        this.hash = 31 * head.hashCode() + this.arguments.hashCode();
    }

    /// A call whose arguments are expressions or Java literals.
    static Compound call(String function, Stream<@Nullable Object> arguments) {
        return call(new Call(function), arguments);
    }

    static Compound call(Head head, Stream<@Nullable Object> arguments) {
        return new Compound(head, arguments.map(Exprs::lit).toList());
    }

    private static void checkArguments(Head head, List<Expr> arguments) {
        if (head instanceof Call(String function, var _)) {
            Catalog.named(function).checkArguments(arguments);
        } else if (head instanceof Aggregate(Aggregation function, var _)) {
            if (arguments.size() != function.arity() && !(arguments.isEmpty() && function == Aggregation.LEN)) {
                throw new InvalidQueryException("expected " + function.arity()
                        + (function.arity() == 1 ? " argument" : " arguments") + ", not " + arguments.size());
            }
        } else if (head instanceof Window(WindowFunction function, var _)) {
            function.checkArguments(arguments.size());
        } else if (head instanceof Fold) {
            RowFolds.checkArguments(arguments);
        } else if (head instanceof PerElement each) {
            if (arguments.size() != 1 + each.columns().size()) {
                throw new InvalidQueryException(each.symbol() + " takes a list and the columns " + each.columns());
            }
        } else if (arguments.size() != 1) {
            throw new InvalidQueryException("expected 1 argument, not " + arguments.size());
        }
    }

    public Head head() {
        return head;
    }

    public List<Expr> arguments() {
        return arguments;
    }

    /// The same head on other arguments.
    public Compound mapArguments(UnaryOperator<Expr> change) {
        return new Compound(head, arguments.stream().map(change).toList());
    }

    /// Whether a [ColumnSelector] lies anywhere inside.
    public boolean holdsSelector() {
        return holdsSelector;
    }

    /// The index of the argument after which the result is named.
    public int namingArgument() {
        return head instanceof Call call && Catalog.named(call.function()).syntax() == ScalarFunction.Syntax.BRANCHES
                ? 1
                : 0;
    }

    String derivedName() {
        if (head instanceof Alias(String name)) {
            return name;
        }
        if (head instanceof Rename) {
            return ColumnSelector.EACH;
        }
        if (arguments.isEmpty()) {
            return head instanceof Window(WindowFunction function, var _)
                    ? function.symbol()
                    : head instanceof Call call ? call.function() : "len";
        }
        return arguments.get(namingArgument()).outputName();
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    public boolean equals(@Nullable Object other) {
        if (!(other instanceof Compound that) || hash != that.hash) {
            return false;
        }
        // It does not recurse, since the deepest expression may be compared at the bottom of the deepest plan.
        Deque<Expr> pairs = new ArrayDeque<>(List.of(this, that));
        while (!pairs.isEmpty()) {
            Expr first = pairs.pop();
            Expr second = pairs.pop();
            if (first instanceof Compound left && second instanceof Compound right) {
                if (left.hash != right.hash
                        || !left.head.equals(right.head)
                        || left.arguments.size() != right.arguments.size()) {
                    return false;
                }
                for (int i = 0; left.arguments != right.arguments && i < left.arguments.size(); i++) {
                    pairs.push(right.arguments.get(i));
                    pairs.push(left.arguments.get(i));
                }
            } else if (!first.equals(second)) {
                return false;
            }
        }
        return true;
    }

    @Override
    public int hashCode() {
        return hash;
    }

    @Override
    public String toString() {
        return Printer.show(this, Integer.MAX_VALUE);
    }
}
