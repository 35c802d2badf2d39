package io.broadhead.lazy.window;

import io.broadhead.expr.Compound;
import io.broadhead.expr.typed.Binder;
import io.broadhead.expr.typed.Term;
import java.util.List;

/// A scope within a plan, where an expression of a list's elements may need steps of its own.
public interface PlanScope extends Binder.Scope {
    @Override
    default Term perElement(Compound.PerElement head, List<Term> arguments) {
        return ListScope.bind(head, arguments);
    }
}
