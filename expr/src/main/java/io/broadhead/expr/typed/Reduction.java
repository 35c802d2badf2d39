package io.broadhead.expr.typed;

import io.broadhead.expr.Aggregation;
import io.broadhead.expr.Compound;
import io.broadhead.expr.DataType;
import io.broadhead.expr.FunctionOptions;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.SortOrder;
import io.broadhead.expr.catalog.Catalog;
import io.broadhead.expr.catalog.NestedKeys;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// A type-checked aggregate, in the manner of SQL's `f(arguments ORDER BY order) FILTER (WHERE filter)`.
///
/// @param arguments what is reduced; `len` reduces a constant
/// @param filter the aggregate sees only the rows where this is true, and raises on no other
/// @param order the order in which it sees them; rows that tie come in the input's order
public record Reduction(
        Aggregation function,
        List<Term> arguments,
        FunctionOptions options,
        @Nullable Term filter,
        List<Key> order,
        DataType type) {
    public static final Reduction LEN = new Reduction(
            Aggregation.LEN,
            List.of(new Term.Constant(Scalar.of(DataType.BOOLEAN, true))),
            FunctionOptions.NONE,
            null,
            List.of(),
            DataType.INT64);

    /// A list or a struct is sorted by its string.
    public record Key(Term term, SortOrder order) {
        public Key {
            term = NestedKeys.encode(term);
        }
    }

    public Reduction {
        arguments = List.copyOf(arguments);
        order = List.copyOf(order);
    }

    /// Types an aggregate of all rows in the input's order.
    ///
    /// @throws InvalidQueryException if the function does not take the arguments' types
    public static Reduction of(Compound.Aggregate head, List<Term> arguments) {
        Aggregation function = head.function();
        return function == Aggregation.LEN
                ? LEN
                : new Reduction(
                        function, arguments, head.options(), null, List.of(), AggregateTypes.result(head, arguments));
    }

    /// Types an aggregate with its default options.
    public static Reduction of(Aggregation function, Term... arguments) {
        return of(new Compound.Aggregate(function), List.of(arguments));
    }

    /// The first argument.
    public Term argument() {
        return arguments.getFirst();
    }

    /// This aggregate of only those of its rows where a Boolean `condition` is true. The condition raises only
    /// on rows that pass the filter that it already has.
    public Reduction filtered(Term condition) {
        Term both = filter == null
                ? condition
                : Catalog.call("case_when", filter, condition, new Term.Constant(Scalar.of(DataType.BOOLEAN, false)));
        return new Reduction(function, arguments, options, both, order, type);
    }

    /// This aggregate of its rows after a stable sort by `keys`, so that an order that it already has settles
    /// ties.
    public Reduction ordered(List<Key> keys) {
        return observesOrder()
                ? new Reduction(
                        function,
                        arguments,
                        options,
                        filter,
                        Stream.concat(keys.stream(), order.stream()).toList(),
                        type)
                : this;
    }

    /// Whether the value depends on the order of the input's rows. With an order of its own it does, through
    /// ties.
    public boolean observesOrder() {
        return function.observesOrder();
    }

    /// Everything that is computed from a row: the arguments, the filter and the keys.
    public List<Term> terms() {
        return Stream.of(
                        arguments.stream(),
                        Stream.ofNullable(filter),
                        order.stream().map(Key::term))
                .<Term>flatMap(terms -> terms)
                .toList();
    }

    /// Replaces each of [#terms] by one of the same type.
    public Reduction mapTerms(UnaryOperator<Term> change) {
        return new Reduction(
                function,
                arguments.stream().map(change).toList(),
                options,
                filter == null ? null : change.apply(filter),
                order.stream()
                        .map(key -> new Key(change.apply(key.term), key.order))
                        .toList(),
                type);
    }

    public String describe() {
        StringBuilder text = new StringBuilder("(").append(function.symbol());
        if (function != Aggregation.LEN) {
            arguments.forEach(argument -> text.append(' ').append(argument.describe()));
        }
        text.append(options);
        if (filter != null) {
            text.append(" where ").append(filter.describe());
        }
        for (Key key : order) {
            text.append(" by ")
                    .append(key.term.describe())
                    .append(key.order.descending() ? " desc" : "")
                    .append(key.order.nullsFirst() ? " nulls first" : "");
        }
        return text.append(')').toString();
    }
}
