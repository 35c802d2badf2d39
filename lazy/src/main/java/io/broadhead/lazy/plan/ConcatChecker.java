package io.broadhead.lazy.plan;

import io.broadhead.expr.DataType;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.Refined;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.Schema;
import io.broadhead.expr.catalog.Casts;
import io.broadhead.expr.grammar.Quoting;
import io.broadhead.expr.typed.Term;
import io.broadhead.lazy.step.Output;
import io.broadhead.lazy.step.Step;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/// Types a concatenation.
final class ConcatChecker {
    private ConcatChecker() {}

    static Step check(Plan.Concat.How how, List<Step> inputs) {
        if (inputs.isEmpty()) {
            throw new InvalidQueryException("concat needs at least one frame");
        }
        return switch (how) {
            case VERTICAL -> vertical(inputs);
            case DIAGONAL -> diagonal(inputs);
            case HORIZONTAL -> {
                Step beside = new Step.Beside(inputs);
                var _ = beside.schema();
                yield beside;
            }
        };
    }

    private static Step vertical(List<Step> inputs) {
        Schema first = inputs.getFirst().schema();
        for (Step input : inputs) {
            Schema other = input.schema();
            if (!other.equals(first)
                    && (!other.names().equals(first.names())
                            || first.names().stream()
                                    .anyMatch(name -> shared(first.dtype(name), other.dtype(name))
                                            .isEmpty()))) {
                throw new InvalidQueryException("concat takes frames of one schema, and got " + List.of(first, other)
                        + "; cast the columns, or match them by name with concatDiagonal");
            }
        }
        return diagonal(inputs);
    }

    /// Concatenations that are built up one frame at a time become one.
    private static Step diagonal(List<Step> inputs) {
        Map<String, DataType> types = new LinkedHashMap<>();
        for (Step input : inputs) {
            for (Output column : Output.all(input.schema())) {
                types.merge(
                        column.name(),
                        column.term().type(),
                        (known, type) -> shared(known, type)
                                .orElseThrow(() -> new InvalidQueryException(
                                        "the column " + Quoting.quote(column.name()) + " is " + known
                                                + " in one frame and " + type + " in another; cast one of them")));
            }
        }
        return new Step.Concat(inputs.stream()
                .map(input -> padded(input, types))
                .flatMap(input -> input instanceof Step.Concat ? input.inputs().stream() : Stream.of(input))
                .toList());
    }

    /// The type of both, where they differ at most in their refinements or one is the null type.
    private static Optional<DataType> shared(DataType a, DataType b) {
        if (a.equals(b) || b.decoded().equals(DataType.NULL)) {
            return Optional.of(a);
        }
        return a.decoded().equals(DataType.NULL)
                ? Optional.of(b)
                : Optional.of(Refined.erased(a)).filter(Refined.erased(b)::equals);
    }

    private static Step padded(Step input, Map<String, DataType> types) {
        Schema own = input.schema();
        List<Output> outputs = new ArrayList<>();
        types.forEach((name, type) -> outputs.add(new Output(
                name,
                own.contains(name)
                        ? Casts.explicit(new Term.Column(name, own.dtype(name)), type, true)
                        : new Term.Constant(Scalar.of(type, null)))));
        return Step.Project.unlessIdentity(input, outputs);
    }
}
