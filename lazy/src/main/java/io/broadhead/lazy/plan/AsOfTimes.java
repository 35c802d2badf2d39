package io.broadhead.lazy.plan;

import io.broadhead.expr.DataType;
import io.broadhead.expr.Expr;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.TimeUnit;
import io.broadhead.expr.catalog.Casts;
import io.broadhead.expr.typed.Term;
import io.broadhead.lazy.step.AsOfStep;
import io.broadhead.lazy.step.JoinKey;
import io.broadhead.lazy.step.Step;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The times of an as-of join in one type, and its tolerance in that type's steps.
record AsOfTimes(JoinSpec.AsOf spec, JoinKey time, @Nullable BigDecimal tolerance) {
    private static final long SECONDS_PER_DAY = 86_400;
    private static final int ONE_WORD_DIGITS = 18;

    /// @param common the type in which the two times meet
    static AsOfTimes check(JoinSpec.AsOf spec, Term left, Term right, DataType common) {
        DataType type = switch (common) {
            case DataType.Int _, DataType.Days _, DataType.Timestamp _, DataType.TimeOfDay _, DataType.Elapsed _ ->
                common;
            case DataType.Floating _ -> DataType.FLOAT64;
            case DataType.Decimal decimal
            when decimal.scale() <= ONE_WORD_DIGITS -> DataType.decimal(ONE_WORD_DIGITS, decimal.scale());
            default ->
                throw new InvalidQueryException(
                        "an as-of join runs along numbers or times, and " + spec.left() + " is " + left.type());
        };
        JoinSpec.Tolerance tolerance = spec.tolerance();
        return new AsOfTimes(
                spec,
                new JoinKey(convert(left, type), convert(right, type)),
                tolerance == null
                        ? null
                        : steps(tolerance, spec.left(), left.type().decoded(), type));
    }

    private static Term convert(Term time, DataType type) {
        return time.type().decoded() instanceof DataType.Decimal && type instanceof DataType.Floating
                ? JoinKey.of(time, new Term.Constant(Scalar.of(type, 0.0))).left()
                : Casts.explicit(time, type, true);
    }

    private static BigDecimal steps(JoinSpec.Tolerance tolerance, Expr time, DataType own, DataType common) {
        if (stepsPerDay(common) > 0) {
            long unitsPerDay = tolerance.seconds() ? SECONDS_PER_DAY : Math.max(1, stepsPerDay(own));
            return tolerance
                    .amount()
                    .multiply(BigDecimal.valueOf(stepsPerDay(common)))
                    .divide(BigDecimal.valueOf(unitsPerDay), 0, RoundingMode.FLOOR);
        }
        if (tolerance.seconds()) {
            throw new InvalidQueryException(
                    "the tolerance is a duration, and " + time + " is " + own + "; give a number");
        }
        return tolerance.amount().movePointRight(common instanceof DataType.Decimal decimal ? decimal.scale() : 0);
    }

    /// 0 for a number.
    private static long stepsPerDay(DataType time) {
        return switch (time) {
            case DataType.Days _ -> 1;
            case DataType.Timestamp timestamp ->
                SECONDS_PER_DAY * timestamp.unit().perSecond();
            case DataType.TimeOfDay(TimeUnit unit) -> SECONDS_PER_DAY * unit.perSecond();
            case DataType.Elapsed(TimeUnit unit) -> SECONDS_PER_DAY * unit.perSecond();
            default -> 0;
        };
    }

    Step join(Step left, Step right, List<JoinKey> by) {
        return new AsOfStep(left, right, time, by, spec.direction(), tolerance, spec.exact());
    }
}
