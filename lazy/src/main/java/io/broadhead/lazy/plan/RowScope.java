package io.broadhead.lazy.plan;

import io.broadhead.expr.ColumnLiteral;
import io.broadhead.expr.Compound;
import io.broadhead.expr.Expr;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.Schema;
import io.broadhead.expr.typed.Binder;
import io.broadhead.expr.typed.Term;
import io.broadhead.lazy.step.Output;
import io.broadhead.lazy.step.Step;
import java.util.List;

/// What expressions see when they run on each row of a step. A `Series` among them becomes a column of that step.
final class RowScope implements Binder.Scope {
    private final Schema visible;
    private final String where;
    private Step step;

    /// @param where the place, for the error about an aggregate there
    RowScope(Step step, String where) {
        this.visible = step.schema();
        this.where = where;
        this.step = step;
    }

    /// The step whose rows the terms bound so far read.
    Step step() {
        return step;
    }

    Term bind(Expr expr) {
        return Binder.bind(expr, this);
    }

    List<Output> bind(List<Plan.Named> exprs) {
        return exprs.stream()
                .map(named -> new Output(named.name(), bind(named.expr())))
                .toList();
    }

    @Override
    public Term column(String name) {
        return new Term.Column(name, visible.dtype(name));
    }

    @Override
    public Term data(ColumnLiteral column) {
        String name = Output.freshName("series", step.schema().names());
        step = new Step.Attach(step, name, column);
        return new Term.Column(name, column.dtype());
    }

    @Override
    public Term aggregate(Compound.Aggregate head, List<Expr> arguments) {
        throw new InvalidQueryException("the aggregate " + head.function().symbol() + " cannot stand " + where
                + "; aggregates belong in agg(), or in a select() of aggregates alone");
    }
}
