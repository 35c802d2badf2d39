package io.broadhead.expr.scalar;

import io.broadhead.expr.DataType;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.body.Integers;
import io.broadhead.expr.body.Wide;
import io.broadhead.expr.catalog.OnVectors;
import io.broadhead.expr.catalog.Supplied;
import io.broadhead.expr.typed.Term;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Predicate;

/// Turns typed terms into [Op]s. A term that appears twice is computed once.
public final class Lowering {
    private final Graph graph;
    private final Function<Term.Column, Value> columns;
    private final Predicate<Term> supplied;
    private final Function<Term, Value> opaque;
    private int unknowns;
    private final Map<Term, Value> lowered = new HashMap<>();

    /// `columns` gives the row's value in a column, and is asked once for each.
    public Lowering(Graph graph, Function<Term.Column, Value> columns) {
        this.graph = graph;
        this.columns = columns;
        this.supplied = Lowering::isOpaque;
        this.opaque = this::unknown;
    }

    /// `opaque` does the same for the `supplied` terms, among which are all that [#isOpaque] picks. Without it nothing
    /// is known of those.
    public Lowering(
            Graph graph, Function<Term.Column, Value> columns, Predicate<Term> supplied, Function<Term, Value> opaque) {
        this.supplied = supplied;
        this.graph = graph;
        this.columns = columns;
        this.opaque = opaque;
    }

    /// Whether a term's value must be supplied, as a column's is: a function on vectors, or a constant list or struct.
    public static boolean isOpaque(Term term) {
        return switch (term) {
            case Term.Column _ -> false;
            case Term.Constant(Scalar value) -> value.dtype().decoded() instanceof DataType.Nested && !value.isNull();
            case Term.Apply apply ->
                apply.function().body() instanceof OnVectors || apply.function().body() instanceof Supplied;
        };
    }

    private Value unknown(Term term) {
        Value value = Value.input(graph, --unknowns, term.type(), term instanceof Term.Apply);
        boolean mayFail = term instanceof Term.Apply apply
                && (apply.function().body() == OnVectors.MAY_FAIL
                        || (apply.function().body() instanceof Supplied work && work.canFail())
                        || apply.arguments().stream()
                                .anyMatch(argument -> !lower(argument).failed().isFalse()));
        return mayFail ? value.failingIf(graph.input(--unknowns, 0, Lane.BOOL), null) : value;
    }

    /// What is known of a term whatever the row: whether it is constant, and whether it can fail.
    public static Value forAnyRow(Term term) {
        return ofUnknownRows(_ -> true).lower(term);
    }

    /// Tells the same of several terms, given which columns may have nulls.
    public static Lowering ofUnknownRows(Predicate<Term.Column> nullable) {
        Graph graph = Graph.wide();
        AtomicInteger inputs = new AtomicInteger();
        return new Lowering(
                graph, column -> Value.input(graph, inputs.getAndIncrement(), column.type(), nullable.test(column)));
    }

    /// A term's value or failure for one row.
    public static Value forRow(Term term, Function<Term.Column, Scalar> row) {
        Graph graph = Graph.wide();
        return new Lowering(graph, column -> Value.of(graph, row.apply(column))).lower(term);
    }

    public Graph graph() {
        return graph;
    }

    public Value lower(Term term) {
        Value value = lowered.get(term);
        if (value == null) {
            value = supplied.test(term)
                    ? leaf(opaque.apply(term))
                    : switch (term) {
                        case Term.Column column -> leaf(columns.apply(column));
                        case Term.Constant(Scalar scalar) -> leaf(Value.of(graph, scalar));
                        case Term.Apply apply -> {
                            List<Value> arguments = new ArrayList<>();
                            for (Term argument : apply.arguments()) {
                                arguments.add(lower(argument));
                            }
                            yield new Site(graph, apply, arguments).lower();
                        }
                    };
            lowered.put(term, value);
        }
        return value;
    }

    /// A narrow graph takes a two-word decimal to be its low word, and checks that here.
    private Value leaf(Value value) {
        if (graph.isWide() || value.words().size() != 2) {
            return value;
        }
        Op sign = graph.call(Wide.class, "signOf", value.word());
        graph.widenIf(
                graph.not(graph.call(Integers.class, "equal", value.words().getLast(), sign)));
        return new Value(List.of(value.word(), sign), value.valid(), value.failed(), value.cause());
    }
}
