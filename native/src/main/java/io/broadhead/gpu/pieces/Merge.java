package io.broadhead.gpu.pieces;

import io.broadhead.engine.column.Table;
import io.broadhead.engine.device.Fragment;
import io.broadhead.engine.device.Operation;
import io.broadhead.engine.device.Stage;
import io.broadhead.engine.pipeline.Meter;
import io.broadhead.expr.Keep;
import io.broadhead.lazy.step.Distinct;
import io.broadhead.lazy.step.Step;
import java.util.List;
import java.util.Optional;

/// An operation on all rows, as one that shrinks each piece and some that finish the pieces' results.
///
/// @param finish in the order in which they run
record Merge(Operation ofPiece, List<Operation> finish) {
    static Optional<Merge> of(Operation operation) {
        return switch (operation) {
            case Stage.Grouping stage -> MergedAggregates.of(stage);
            case Operation.Single(Step.Sort sort)
            when sort.top().isPresent() -> Optional.of(new Merge(operation, List.of(operation)));
            case Operation.Single(Distinct distinct)
            when distinct.keep() != Keep.NONE -> Optional.of(new Merge(operation, List.of(operation)));
            case Operation.Single(Step.Limit limit) ->
                Optional.of(new Merge(
                        new Operation.Single(new Step.Limit(limit.input(), 0, limit.end())), List.of(operation)));
            case Stage.Projection _, Operation.Single _ -> Optional.empty();
        };
    }

    /// The operation's result, from those of all pieces in order.
    Fragment over(Table partial, Meter meter) {
        Fragment fragment = new Fragment.Given(partial);
        for (Operation operation : finish) {
            fragment = new Fragment.Applied(operation, List.of(fragment), meter);
        }
        return fragment;
    }
}
