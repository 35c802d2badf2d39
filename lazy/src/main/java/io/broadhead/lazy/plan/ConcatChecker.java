package io.broadhead.lazy.plan;

import io.broadhead.expr.DataType;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.Schema;
import io.broadhead.expr.grammar.Quoting;
import io.broadhead.expr.typed.Term;
import io.broadhead.lazy.step.Output;
import io.broadhead.lazy.step.Step;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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

    /// Concatenations that are built up one frame at a time become one.
    private static Step vertical(List<Step> inputs) {
        List<Schema> schemas =
                inputs.stream().map(Step::schema).distinct().limit(2).toList();
        if (schemas.size() > 1) {
            throw new InvalidQueryException("concat takes frames of one schema, and got " + schemas
                    + "; cast the columns, or match them by name with concatDiagonal");
        }
        return new Step.Concat(inputs.stream()
                .flatMap(input -> input instanceof Step.Concat ? input.inputs().stream() : Stream.of(input))
                .toList());
    }

    private static Step diagonal(List<Step> inputs) {
        Map<String, DataType> types = new LinkedHashMap<>();
        for (Step input : inputs) {
            for (Output column : Output.all(input.schema())) {
                DataType type = column.term().type();
                DataType known = types.computeIfAbsent(column.name(), _ -> type);
                if (!known.equals(type)) {
                    throw new InvalidQueryException("the column " + Quoting.quote(column.name()) + " is " + known
                            + " in one frame and " + type + " in another; cast one of them");
                }
            }
        }
        return vertical(inputs.stream().map(input -> padded(input, types)).toList());
    }

    private static Step padded(Step input, Map<String, DataType> types) {
        Schema own = input.schema();
        List<Output> outputs = new ArrayList<>();
        types.forEach((name, type) -> outputs.add(new Output(
                name, own.contains(name) ? new Term.Column(name, type) : new Term.Constant(Scalar.of(type, null)))));
        return Step.Project.unlessIdentity(input, outputs);
    }
}
