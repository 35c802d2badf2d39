package io.broadhead.lazy.step;

import io.broadhead.expr.DataType;
import io.broadhead.expr.Schema;
import io.broadhead.expr.typed.Term;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Gives each left row, in order, the right row with the same `by` keys that is closest in time, or nulls.
/// The inputs' columns all have different names.
///
/// @param time a Float64, or else a type whose values are one word
/// @param tolerance the greatest distance, in the time's own steps
/// @param exact whether a row at the same time matches
public record AsOfStep(
        Step left,
        Step right,
        JoinKey time,
        List<JoinKey> by,
        Direction direction,
        @Nullable BigDecimal tolerance,
        boolean exact)
        implements Step {
    public enum Direction {
        BACKWARD,
        FORWARD,
        NEAREST
    }

    @Override
    public Schema schema() {
        return Schemas.beside(List.of(left.schema(), right.schema()));
    }

    @Override
    public List<Step> inputs() {
        return List.of(left, right);
    }

    @Override
    public Step withInputs(List<Step> inputs) {
        return new AsOfStep(inputs.getFirst(), inputs.getLast(), time, by, direction, tolerance, exact);
    }

    public Step mapLeft(UnaryOperator<Step> change) {
        return withInputs(List.of(change.apply(left), right));
    }

    @Override
    public List<Term> terms() {
        return Stream.concat(Stream.of(time), by.stream())
                .flatMap(JoinKey::terms)
                .toList();
    }

    @Override
    public Step mapTerms(UnaryOperator<Term> change) {
        return new AsOfStep(
                left,
                right,
                time.map(change),
                by.stream().map(key -> key.map(change)).toList(),
                direction,
                tolerance,
                exact);
    }

    /// The tolerance as an unsigned word: a count of steps, or a Float64's bits. If there is none, it is the greatest.
    public long toleranceWord() {
        if (tolerance == null) {
            return -1;
        }
        if (time.left().type().decoded() instanceof DataType.Floating) {
            return Double.doubleToRawLongBits(tolerance.doubleValue());
        }
        return tolerance.toBigInteger().bitLength() > Long.SIZE ? -1 : tolerance.longValue();
    }

    String describe() {
        return "as-of join " + direction.name().toLowerCase(Locale.ROOT) + " on " + time.describe()
                + (by.isEmpty()
                        ? ""
                        : " by " + by.stream().map(JoinKey::describe).toList())
                + (tolerance == null ? "" : " within " + tolerance.toPlainString())
                + (exact ? "" : " without exact matches");
    }
}
