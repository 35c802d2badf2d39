package io.broadhead.engine.query;

import io.broadhead.engine.device.Stage;
import io.broadhead.engine.filter.JoinFilter;
import io.broadhead.expr.Schema;
import io.broadhead.expr.typed.Term;
import io.broadhead.lazy.step.JoinKey;
import io.broadhead.lazy.step.JoinStep;
import io.broadhead.lazy.step.Output;
import java.util.ArrayList;
import java.util.List;

/// Says how filters on a node's result read on its inputs. One that has no way down is dropped.
final class FilterRoutes {
    private FilterRoutes() {}

    static List<JoinFilter> below(Node.Fused node, List<JoinFilter> filters) {
        if (filters.isEmpty()) {
            return filters;
        }
        List<Output> outputs = switch (node.stage()) {
            case Stage.Projection stage -> stage.outputs();
            case Stage.Grouping stage ->
                stage.plan().step().dense().isEmpty() ? stage.plan().step().keys() : List.of();
        };
        List<Term> computed =
                node.steps().stream().flatMap(step -> step.terms().stream()).toList();
        return filters.stream()
                .flatMap(
                        filter -> Output.origin(outputs, filter.column())
                                .map(origin -> filter.on(origin.name()).below(computed))
                                .stream())
                .toList();
    }

    /// Where unmatched rows are dropped, a filter on a key holds for the other side's key too.
    static List<JoinFilter> toLeft(JoinStep join, List<JoinFilter> filters) {
        return join.kind() == JoinStep.Kind.FULL ? List.of() : toSide(join, filters);
    }

    static List<JoinFilter> toRight(JoinStep join, List<JoinFilter> filters) {
        return join.kind().keepsUnmatchedLeft() ? List.of() : toSide(join.swapped(), filters);
    }

    private static List<JoinFilter> toSide(JoinStep join, List<JoinFilter> filters) {
        List<JoinFilter> routed = new ArrayList<>(on(join.left().schema(), filters));
        for (JoinKey key : join.kind().keepsUnmatchedLeft() ? List.<JoinKey>of() : join.keys()) {
            if (key.left() instanceof Term.Column near && key.right() instanceof Term.Column far) {
                filters.stream()
                        .filter(filter -> filter.column().equals(far.name()))
                        .forEach(filter -> routed.add(filter.on(near.name())));
            }
        }
        return routed.stream().map(filter -> filter.below(join.terms())).toList();
    }

    static List<JoinFilter> on(Schema side, List<JoinFilter> filters) {
        return filters.stream().filter(filter -> side.contains(filter.column())).toList();
    }
}
