package io.broadhead.lazy.step;

import io.broadhead.expr.Sample;
import io.broadhead.expr.typed.Term;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.Set;

/// Takes rows at positions that follow from their number alone.
public record Pick(Step input, Positions positions) implements TableStep {
    public sealed interface Positions {}

    /// Up to `count` rows from a negative `offset`. Those that would lie before the first row count too.
    public record FromEnd(long offset, long count) implements Positions {}

    /// Every row, or one of nulls if there are none.
    public record Padded() implements Positions {}

    public record Reversed() implements Positions {}

    /// Rows drawn at random, in their own order unless `shuffle`.
    ///
    /// @param count how many, if there is no `fraction`
    /// @param fraction their share of the rows, rounded down
    public record Drawn(long count, OptionalDouble fraction, boolean replacement, boolean shuffle, long seed)
            implements Positions {
        public Drawn {
            var _ = new Sample(count, fraction, replacement, shuffle, OptionalLong.of(seed));
        }
    }

    @Override
    public Step withInput(Step input) {
        return new Pick(input, positions);
    }

    @Override
    public Set<String> reads() {
        return Set.of();
    }

    @Override
    public boolean commutesWith(Term condition) {
        return positions instanceof Reversed;
    }

    @Override
    public boolean observesOrder(boolean resultObserved) {
        return resultObserved || !(positions instanceof Reversed);
    }

    @Override
    public String describe() {
        return switch (positions) {
            case FromEnd(long offset, long count) -> "limit " + count + " from row " + offset;
            case Reversed _ -> "reverse";
            case Padded _ -> "at least one row";
            case Drawn drawn ->
                "sample " + (drawn.fraction.isPresent() ? drawn.fraction.getAsDouble() + " of the" : drawn.count)
                        + " rows" + (drawn.replacement ? " with replacement" : "") + (drawn.shuffle ? " shuffled" : "")
                        + " by seed " + drawn.seed;
        };
    }
}
