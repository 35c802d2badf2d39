package io.broadhead.lazy.plan;

import io.broadhead.expr.Expr;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.typed.Binder;
import io.broadhead.expr.typed.Term;
import io.broadhead.lazy.step.Output;
import io.broadhead.lazy.step.Step;
import io.broadhead.lazy.window.HiddenColumns;
import io.broadhead.lazy.window.MadeRows;
import io.broadhead.lazy.window.PartitionScope;
import io.broadhead.lazy.window.Selection;
import io.broadhead.lazy.window.View;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Binds expressions that give a value for each row of a step. A `Series`, an aggregate or a window
/// function among them becomes a hidden column of that step.
final class RowScope {
    private final HiddenColumns hidden;
    private final PartitionScope frame;
    private final @Nullable String rowWiseOnly;

    /// Selects the step's own rows, if expressions add others.
    private final @Nullable Term own;

    RowScope(Step step) {
        this(step, null);
    }

    /// @param rowWiseOnly if given, the place where these expressions stand, which admits none that reads other
    /// rows
    RowScope(Step step, @Nullable String rowWiseOnly) {
        this(new HiddenColumns(step, step.schema()), rowWiseOnly, null);
    }

    /// A scope in which `exprs` may make rows. `grouped` says that an empty step has no partition at all.
    static RowScope forExpressions(Step step, List<Expr> exprs, boolean grouped) {
        HiddenColumns hidden = new HiddenColumns(step, step.schema());
        return new RowScope(hidden, null, MadeRows.areNeeded(exprs) ? hidden.allowCopies(!grouped) : null);
    }

    private RowScope(HiddenColumns hidden, @Nullable String rowWiseOnly, @Nullable Term own) {
        this.hidden = hidden;
        this.own = own;
        this.frame = within(List.of());
        this.rowWiseOnly = rowWiseOnly;
    }

    /// The step whose rows the terms bound so far read.
    Step step() {
        return hidden.step();
    }

    /// The same without the rows that expressions have made.
    Step ownRows() {
        return own == null ? step() : new Step.Filter(step(), List.of(own));
    }

    /// A scope for expressions that work within partitions of the same step.
    PartitionScope within(Selection rows) {
        return new PartitionScope(hidden, rows);
    }

    /// A scope for expressions that work within the groups of some keys.
    PartitionScope within(List<Output> keys) {
        return within(new Selection(keys.stream().map(Output::term).toList(), own, List.of()));
    }

    /// A scope on a later step, in which expressions see only the columns that they see here.
    RowScope after(Step later) {
        return new RowScope(new HiddenColumns(later, hidden.visible()), rowWiseOnly, null);
    }

    HiddenColumns hidden() {
        return hidden;
    }

    Term bind(Expr expr) {
        if (rowWiseOnly != null && !View.isRowWise(expr)) {
            throw new InvalidQueryException(Binder.abbreviated(expr) + " reads other rows, and cannot stand "
                    + rowWiseOnly + "; compute it as a column first");
        }
        return frame.bind(expr, View.All.ROWS);
    }

    List<Output> bind(List<Plan.Named> exprs) {
        return exprs.stream()
                .map(named -> new Output(named.name(), bind(named.expr())))
                .toList();
    }

    /// The rows that pass a condition, with the input's columns.
    static Step filter(Step input, Expr predicate) {
        RowScope rows = forExpressions(input, List.of(predicate), false);
        Term condition = rows.frame.condition(predicate, View.All.ROWS);
        return Step.Project.keeping(
                new Step.Filter(rows.ownRows(), List.of(condition)),
                input.schema().names());
    }
}
