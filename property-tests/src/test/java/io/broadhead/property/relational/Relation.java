package io.broadhead.property.relational;

import io.broadhead.LazyFrame;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.Schema;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/// An operator on its inputs. One relation may be the input of several, which makes a shared subplan. Two
/// are equal only if they are the same.
final class Relation {
    private final Operator operator;
    private final List<Relation> inputs;
    private final Schema schema;
    private final boolean ordered;

    /// @throws InvalidQueryException if the operator does not take these inputs, or leaves open which rows it
    /// gives
    Relation(Operator operator, List<Relation> inputs) {
        if (!operator.isSettledBy(inputs)) {
            throw new InvalidQueryException(operator + " needs an order");
        }
        this.operator = operator;
        this.inputs = inputs;
        this.schema = operator.apply(
                        inputs.stream().map(input -> Scope.empty(input.schema)).toList())
                .schema();
        this.ordered = operator.isOrdered(inputs);
    }

    Operator operator() {
        return operator;
    }

    List<Relation> inputs() {
        return inputs;
    }

    Schema schema() {
        return schema;
    }

    boolean isOrdered() {
        return ordered;
    }

    /// This and all below it, each once and after its inputs.
    List<Relation> all() {
        return Stream.concat(inputs.stream().flatMap(input -> input.all().stream()), Stream.of(this))
                .distinct()
                .toList();
    }

    LazyFrame frame(Function<Source, LazyFrame> tables) {
        Map<Relation, LazyFrame> frames = new HashMap<>();
        for (Relation node : all()) {
            frames.put(
                    node,
                    node.operator instanceof Source source
                            ? tables.apply(source).named(source.name())
                            : node.operator.apply(
                                    node.inputs.stream().map(frames::get).toList()));
        }
        return frames.get(this);
    }

    /// This with one node below it replaced by an input of that node, or by a simpler form of it.
    Stream<Relation> simpler() {
        List<Relation> nodes = all().reversed();
        Stream<Supplier<Relation>> skipping =
                nodes.stream().flatMap(node -> node.inputs.stream().map(input -> () -> replacing(node, input)));
        Stream<Supplier<Relation>> reduced = nodes.stream()
                .flatMap(node ->
                        node.operator.simpler().map(other -> () -> replacing(node, new Relation(other, node.inputs))));
        return Stream.concat(skipping, reduced).flatMap(candidate -> attempt(candidate).stream());
    }

    static <T> Optional<T> attempt(Supplier<T> candidate) {
        try {
            return Optional.of(candidate.get());
        } catch (InvalidQueryException _) {
            return Optional.empty();
        }
    }

    private Relation replacing(Relation old, Relation replacement) {
        Map<Relation, Relation> rebuilt = new HashMap<>(Map.of(old, replacement));
        for (Relation node : all()) {
            if (node.inputs.stream().anyMatch(rebuilt::containsKey)) {
                rebuilt.put(
                        node,
                        new Relation(
                                node.operator,
                                node.inputs.stream()
                                        .map(input -> rebuilt.getOrDefault(input, input))
                                        .toList()));
            }
        }
        return rebuilt.get(this);
    }
}
