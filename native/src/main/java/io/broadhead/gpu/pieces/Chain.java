package io.broadhead.gpu.pieces;

import io.broadhead.engine.column.Table;
import io.broadhead.engine.device.Fragment;
import io.broadhead.engine.device.Operation;
import io.broadhead.engine.device.Stage;
import io.broadhead.engine.pipeline.Meter;
import io.broadhead.lazy.step.AsOfStep;
import io.broadhead.lazy.step.JoinStep;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/// Operations each of which reads the one before, from a table or a scan up. The rows that they give for that input
/// are those that they give for each of its pieces in turn.
///
/// @param links the first reads the input
record Chain(Fragment input, List<Link> links) {
    /// @param position which of its inputs the chain runs through
    record Link(Fragment.Applied applied, int position) {
        /// The operation with another input in that place.
        Fragment.Applied over(Fragment input, Meter meter) {
            List<Fragment> inputs = new ArrayList<>(applied.inputs());
            inputs.set(position, input);
            return new Fragment.Applied(applied.operation(), inputs, meter);
        }
    }

    /// The chain from a fragment's heaviest input to its root, if all on the way work row by row.
    static Optional<Chain> of(Fragment fragment) {
        if (!(fragment instanceof Fragment.Applied applied)) {
            return Optional.of(new Chain(fragment, List.of()));
        }
        int position = Weight.heaviest(applied);
        return isRowWise(applied.operation(), position)
                ? of(applied.inputs().get(position)).map(below -> below.then(new Link(applied, position)))
                : Optional.empty();
    }

    private static boolean isRowWise(Operation operation, int position) {
        return switch (operation) {
            case Stage stage -> stage instanceof Stage.Projection;
            case Operation.Single(JoinStep join) ->
                position == 0
                        ? !join.kind().keepsUnmatchedRight()
                        : join.kind() == JoinStep.Kind.INNER && !join.ordered();
            case Operation.Single(AsOfStep _) -> position == 0;
            case Operation.Single _ -> false;
        };
    }

    Chain then(Link link) {
        return new Chain(input, Stream.concat(links.stream(), Stream.of(link)).toList());
    }

    /// The same with the other inputs of its joins computed once, for all pieces.
    Chain withSides(Function<Fragment, Table> run) {
        Chain ready = new Chain(input, List.of());
        for (Link link : links) {
            List<Fragment> inputs = new ArrayList<>(link.applied.inputs());
            for (int i = 0; i < inputs.size(); i++) {
                inputs.set(i, i == link.position ? inputs.get(i) : new Fragment.Given(run.apply(inputs.get(i))));
            }
            ready = ready.then(new Link(
                    new Fragment.Applied(link.applied.operation(), inputs, link.applied.meter()), link.position));
        }
        return ready;
    }

    List<Meter> meters() {
        return links.stream().map(link -> link.applied.meter()).toList();
    }

    /// The operations on one piece, with a meter for each.
    Fragment over(Fragment piece, List<Meter> meters) {
        Fragment fragment = piece;
        for (int i = 0; i < links.size(); i++) {
            fragment = links.get(i).over(fragment, meters.get(i));
        }
        return fragment;
    }
}
