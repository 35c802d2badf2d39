package io.broadhead.lazy.optimizer;

import io.broadhead.lazy.step.Step;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.Supplier;

/// What all the readers of each shared step ask of it, for a pass that carries a demand down the plan.
final class Demands<T> {
    private final BinaryOperator<T> union;
    private final Map<Integer, T> asked = new HashMap<>();
    private boolean grew;

    Demands(BinaryOperator<T> union) {
        this.union = union;
    }

    /// Adds one reader's demand, and gives that of all so far.
    T add(Step.Shared step, T demand) {
        T before = asked.get(step.number());
        T after = before == null ? demand : union.apply(before, demand);
        grew |= before != null && !after.equals(before);
        asked.put(step.number(), after);
        return after;
    }

    /// Repeats a pass until every copy of a shared step has met the same demand.
    Step settle(Supplier<Step> pass) {
        Step result;
        do {
            grew = false;
            result = pass.get();
        } while (grew);
        return result;
    }
}
