package io.broadhead.lazy.step;

import java.util.List;
import java.util.Set;

/// Passes its rows on, and raises if two have the same keys and none of those is null.
///
/// @param complaint how the error starts
public record Validate(Step input, List<String> keys, String complaint) implements TableStep {
    @Override
    public Step withInput(Step input) {
        return new Validate(input, keys, complaint);
    }

    @Override
    public Set<String> reads() {
        return Set.copyOf(keys);
    }

    @Override
    public boolean observesOrder(boolean resultObserved) {
        return resultObserved;
    }

    @Override
    public String describe() {
        return "validate unique " + keys;
    }
}
