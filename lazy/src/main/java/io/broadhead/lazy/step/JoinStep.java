package io.broadhead.lazy.step;

import io.broadhead.expr.Schema;
import io.broadhead.expr.typed.Term;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/// Pairs the rows of two inputs, whose columns all have different names. With no keys, every pair is a
/// candidate.
///
/// @param conditions what a pair must pass to match; each raises only on pairs that passed the keys and the
/// earlier ones
/// @param ordered whether rows must come in the left's order, and one row's matches in the right's
/// @param buildsLeft whether the left input is the one held in memory while the other streams by
public record JoinStep(
        Step left,
        Step right,
        Kind kind,
        List<JoinKey> keys,
        List<Term> conditions,
        boolean ordered,
        boolean buildsLeft)
        implements Step {
    public enum Kind {
        INNER,
        LEFT,
        FULL,
        SEMI,
        ANTI;

        /// Whether the result has the right's columns.
        public boolean givesPairs() {
            return this != SEMI && this != ANTI;
        }

        /// Whether a left row with no match is in the result.
        public boolean keepsUnmatchedLeft() {
            return this != INNER && this != SEMI;
        }

        public boolean keepsUnmatchedRight() {
            return this == FULL;
        }
    }

    @Override
    public Schema schema() {
        return kind.givesPairs() ? pairSchema() : left.schema();
    }

    /// What the conditions see.
    public Schema pairSchema() {
        return Schemas.beside(List.of(left.schema(), right.schema()));
    }

    @Override
    public List<Step> inputs() {
        return List.of(left, right);
    }

    @Override
    public JoinStep withInputs(List<Step> inputs) {
        return new JoinStep(inputs.getFirst(), inputs.getLast(), kind, keys, conditions, ordered, buildsLeft);
    }

    public JoinStep withKind(Kind other) {
        return new JoinStep(left, right, other, keys, conditions, ordered, buildsLeft);
    }

    public JoinStep on(List<JoinKey> newKeys, List<Term> newConditions) {
        return new JoinStep(left, right, kind, newKeys, newConditions, ordered, buildsLeft);
    }

    public JoinStep withOrder(boolean promised) {
        return new JoinStep(left, right, kind, keys, conditions, promised, buildsLeft);
    }

    public JoinStep buildingLeft(boolean holdsLeft) {
        return new JoinStep(left, right, kind, keys, conditions, ordered, holdsLeft);
    }

    /// The join of the same kind with its sides exchanged.
    public JoinStep swapped() {
        return new JoinStep(
                right, left, kind, keys.stream().map(JoinKey::swapped).toList(), conditions, ordered, false);
    }

    @Override
    public List<Term> terms() {
        return Stream.concat(keys.stream().flatMap(JoinKey::terms), conditions.stream())
                .toList();
    }

    @Override
    public Step mapTerms(UnaryOperator<Term> change) {
        return on(
                keys.stream().map(key -> key.map(change)).toList(),
                conditions.stream().map(change).toList());
    }

    String describe() {
        return kind.name().toLowerCase(Locale.ROOT) + " join"
                + (keys.isEmpty()
                        ? ""
                        : " on " + keys.stream().map(JoinKey::describe).toList())
                + (conditions.isEmpty()
                        ? ""
                        : " where " + conditions.stream().map(Term::describe).toList())
                + (ordered ? " in order" : "")
                + (buildsLeft ? ", building the left" : "");
    }
}
