package io.broadhead.engine.query;

import io.broadhead.engine.device.Stage;
import io.broadhead.engine.pipeline.Meter;
import io.broadhead.expr.Schema;
import io.broadhead.lazy.step.Step;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// One operator of a plan that is ready to run.
sealed interface Node {
    /// The steps that it does, last first.
    List<Step> steps();

    @Nullable
    Node input();

    Meter meter();

    default Schema schema() {
        return steps().getFirst().schema();
    }

    /// Whether each of its rows stands where it stood in the query's source.
    default boolean keepsPositions() {
        return switch (this) {
            case Read _ -> true;
            case Fused fused -> fused.keepsRows() && fused.input.keepsPositions();
            case Attach attach -> attach.input.keepsPositions();
            case Sort _, Limit _ -> false;
        };
    }

    /// This node and those below it, last first.
    default List<Node> downwards() {
        return Stream.iterate(this, Objects::nonNull, Node::input).toList();
    }

    record Read(Step.Scan step, Meter meter) implements Node {
        @Override
        public List<Step> steps() {
            return List.of(step);
        }

        @Override
        public @Nullable Node input() {
            return null;
        }
    }

    record Fused(Node input, List<Step> steps, Stage stage, Placement placement, Meter meter) implements Node {
        boolean keepsRows() {
            return stage instanceof Stage.Projection && stage.conditions().isEmpty();
        }
    }

    record Sort(Node input, Step.Sort step, Meter meter) implements Node {
        @Override
        public List<Step> steps() {
            return List.of(step);
        }
    }

    record Limit(Node input, Step.Limit step, Meter meter) implements Node {
        @Override
        public List<Step> steps() {
            return List.of(step);
        }
    }

    record Attach(Node input, Step.Attach step, Meter meter) implements Node {
        @Override
        public List<Step> steps() {
            return List.of(step);
        }
    }
}
