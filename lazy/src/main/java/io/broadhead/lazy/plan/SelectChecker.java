package io.broadhead.lazy.plan;

import io.broadhead.expr.Compound;
import io.broadhead.expr.Expr;
import io.broadhead.expr.Keep;
import io.broadhead.expr.WindowFunction;
import io.broadhead.expr.typed.Reduction;
import io.broadhead.expr.typed.Term;
import io.broadhead.lazy.step.Output;
import io.broadhead.lazy.step.Step;
import io.broadhead.lazy.window.PartitionScope;
import io.broadhead.lazy.window.Selection;
import io.broadhead.lazy.window.View;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;

/// Plans a `select`, whose columns may all be filtered, sorted or sliced alike.
final class SelectChecker {
    private SelectChecker() {}

    static Step check(Step input, List<Plan.Named> exprs) {
        if (exprs.size() == 1
                && exprs.getFirst().expr() instanceof Compound call
                && call.head() instanceof Compound.Window head
                && head.equals(WindowFunction.UNIQUE.head())
                && call.arguments().getFirst() instanceof Expr.Col column) {
            // The verb needs no mark for each row.
            return ReshapeChecker.unique(
                    check(input, List.of(new Plan.Named(exprs.getFirst().name(), column))),
                    new Reshape.Unique(null, Keep.FIRST));
        }
        View view = Objects.requireNonNullElse(View.shared(Plan.Named.exprs(exprs)), View.All.ROWS);
        RowScope rows = RowScope.forExpressions(input, Plan.Named.exprs(exprs), false);
        PartitionScope frame = rows.within(List.of());
        List<Output> outputs = exprs.stream()
                .map(named -> new Output(named.name(), frame.bind(named.expr(), view)))
                .toList();
        // A last slice is a limit, which makes a sort before it a top-k.
        if (view instanceof View.Sliced(View parent, long offset, long length) && offset >= 0) {
            Selection selected = frame.select(parent);
            return new Step.Project(new Step.Limit(arranged(rows.step(), selected), offset, length), outputs);
        }
        Selection selected = frame.select(view);
        return new Step.Project(arranged(rows.step(), selected), outputs);
    }

    private static Step arranged(Step all, Selection rows) {
        Step kept = rows.mask() instanceof Term mask ? new Step.Filter(all, List.of(mask)) : all;
        return rows.order().isEmpty() ? kept : sorted(kept, rows.order());
    }

    /// A stable sort by terms. Those that are no columns stay as further columns.
    static Step sorted(Step input, List<Reduction.Key> keys) {
        List<Output> columns = new ArrayList<>(Output.all(input.schema()));
        List<Step.Ordering> orderings = keys.stream()
                .map(key -> new Step.Ordering(Output.name(key.term(), "key", columns), key.order()))
                .toList();
        return new Step.Sort(Step.Project.unlessIdentity(input, columns), orderings, OptionalLong.empty());
    }
}
