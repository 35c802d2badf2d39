package io.broadhead.lazy.step;

import io.broadhead.expr.Keep;
import io.broadhead.expr.typed.Term;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/// Keeps at most one of the rows with equal keys, in the input's order.
public record Distinct(Step input, List<String> keys, Keep keep) implements TableStep {
    @Override
    public Step withInput(Step input) {
        return new Distinct(input, keys, keep);
    }

    @Override
    public Set<String> reads() {
        return Set.copyOf(keys);
    }

    @Override
    public boolean commutesWith(Term condition) {
        return Keys.settle(condition, input.schema().select(keys));
    }

    @Override
    public boolean observesOrder(boolean resultObserved) {
        return resultObserved || keep != Keep.NONE;
    }

    @Override
    public String describe() {
        return "unique " + keys + " keeping " + keep.name().toLowerCase(Locale.ROOT);
    }
}
