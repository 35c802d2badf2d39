package io.broadhead;

import static java.util.Objects.requireNonNull;

import io.broadhead.expr.Expr;
import io.broadhead.expr.Exprs;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.lazy.plan.JoinSpec;
import io.broadhead.lazy.step.AsOfStep;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// How two frames are joined.
///
/// ```java
/// orders.join(customers, Join.left().on("customer"));
/// visits.join(offers, Join.inner().where(col("day").isBetween(col("start"), col("end"))));
/// trades.join(quotes, Join.asOf("time").by("symbol").tolerance(Duration.ofSeconds(2)));
/// ```
///
/// The result has the left's columns, then the right's. A right key with its left key's name is dropped,
/// and other names that clash get the suffix. A null key matches nothing.
public final class Join {
    private final JoinSpec spec;

    private Join(JoinSpec spec) {
        this.spec = spec;
    }

    /// The pairs that match, in no promised order.
    public static Join inner() {
        return new Join(JoinSpec.of(JoinSpec.How.INNER));
    }

    /// The pairs that match, and the other left rows with nulls, in the left's order.
    public static Join left() {
        return new Join(JoinSpec.of(JoinSpec.How.LEFT));
    }

    /// The pairs that match, and the other right rows with nulls. The left's keys are filled from the right's.
    public static Join right() {
        return new Join(JoinSpec.of(JoinSpec.How.RIGHT));
    }

    /// The pairs that match, and the other rows of both sides with nulls. The left's keys are filled from the
    /// right's.
    public static Join full() {
        return new Join(JoinSpec.of(JoinSpec.How.FULL));
    }

    /// The left rows that have a match, in order.
    public static Join semi() {
        return new Join(JoinSpec.of(JoinSpec.How.SEMI));
    }

    /// The left rows that have no match, in order.
    public static Join anti() {
        return new Join(JoinSpec.of(JoinSpec.How.ANTI));
    }

    /// Every pair.
    public static Join cross() {
        return new Join(JoinSpec.of(JoinSpec.How.CROSS));
    }

    /// Each left row, in order, with the last right row at or before its time. Neither frame need be sorted.
    public static AsOf asOf(String time) {
        return asOf(time, time);
    }

    public static AsOf asOf(String leftTime, String rightTime) {
        return asOf(Exprs.col(leftTime), Exprs.col(rightTime));
    }

    public static AsOf asOf(Expr leftTime, Expr rightTime) {
        return new AsOf(
                JoinSpec.of(JoinSpec.How.LEFT),
                new JoinSpec.AsOf(leftTime, rightTime, AsOfStep.Direction.BACKWARD, null, true));
    }

    /// Keys that both frames have.
    public Join on(String first, String... rest) {
        return leftOn(first, rest).rightOn(first, rest);
    }

    public Join on(Expr... keys) {
        return leftOn(keys).rightOn(keys);
    }

    public Join leftOn(String first, String... rest) {
        return new Join(spec.withKeys(columns(first, rest), spec.rightOn()));
    }

    public Join leftOn(Expr... keys) {
        return new Join(spec.withKeys(List.of(keys), spec.rightOn()));
    }

    public Join rightOn(String first, String... rest) {
        return new Join(spec.withKeys(spec.leftOn(), columns(first, rest)));
    }

    public Join rightOn(Expr... keys) {
        return new Join(spec.withKeys(spec.leftOn(), List.of(keys)));
    }

    /// Adds a condition that a pair must pass to match. It names columns as an inner join's result does. With
    /// one, keys may be left out.
    public Join where(Expr condition) {
        return new Join(
                spec.withCondition(spec.condition() instanceof Expr earlier ? earlier.and(condition) : condition));
    }

    /// What is added to a right column's name that the left has too. It is `_right` by default.
    public Join suffix(String suffix) {
        return new Join(spec.withSuffix(requireNonNull(suffix, "suffix")));
    }

    /// Raises unless the keys are unique on each side marked 1: `1:1`, `1:m`, `m:1` or `m:m`. Null keys may
    /// repeat.
    public Join validate(String cardinality) {
        return new Join(spec.withValidation(JoinSpec.Cardinality.of(cardinality)));
    }

    /// Promises the left's order, and the right's among one row's matches. A right join has them the other way
    /// round, and a full join ends with the unmatched right rows.
    public Join maintainOrder() {
        return new Join(spec.withOrder(true));
    }

    JoinSpec spec() {
        return spec;
    }

    private static List<Expr> columns(String first, String... rest) {
        return Stream.concat(Stream.of(first), Stream.of(rest)).map(Exprs::col).toList();
    }

    /// How an as-of join matches. A time that is null or NaN matches nothing.
    public static final class AsOf {
        private final JoinSpec keys;
        private final JoinSpec.AsOf times;

        private AsOf(JoinSpec keys, JoinSpec.AsOf times) {
            this.keys = keys;
            this.times = times;
        }

        /// Columns of both frames that must be equal as well.
        public AsOf by(String first, String... rest) {
            return byLeft(first, rest).byRight(first, rest);
        }

        public AsOf byLeft(String first, String... rest) {
            return new AsOf(keys.withKeys(columns(first, rest), keys.rightOn()), times);
        }

        public AsOf byRight(String first, String... rest) {
            return new AsOf(keys.withKeys(keys.leftOn(), columns(first, rest)), times);
        }

        /// The last right row at or before the time. This is the default.
        public AsOf backward() {
            return with(AsOfStep.Direction.BACKWARD, times.tolerance(), times.exact());
        }

        /// The first right row at or after the time.
        public AsOf forward() {
            return with(AsOfStep.Direction.FORWARD, times.tolerance(), times.exact());
        }

        /// The closer of those two, and the backward one if they are equally close.
        public AsOf nearest() {
            return with(AsOfStep.Direction.NEAREST, times.tolerance(), times.exact());
        }

        /// The greatest distance at which dates or timestamps match.
        public AsOf tolerance(Duration most) {
            return with(
                    times.direction(),
                    new JoinSpec.Tolerance(
                            BigDecimal.valueOf(most.getSeconds()).add(BigDecimal.valueOf(most.getNano(), 9)), true),
                    times.exact());
        }

        /// The greatest distance at which numbers match. For times it counts the left column's unit.
        public AsOf tolerance(Number most) {
            if (!Double.isFinite(most.doubleValue())) {
                throw new InvalidQueryException("a tolerance must be finite, not " + most);
            }
            return with(
                    times.direction(), new JoinSpec.Tolerance(new BigDecimal(most.toString()), false), times.exact());
        }

        /// Whether a right row at the very same time matches, as it does by default.
        public AsOf allowExactMatches(boolean allow) {
            return with(times.direction(), times.tolerance(), allow);
        }

        /// See [Join#suffix].
        public AsOf suffix(String suffix) {
            return new AsOf(keys.withSuffix(requireNonNull(suffix, "suffix")), times);
        }

        private AsOf with(AsOfStep.Direction direction, JoinSpec.@Nullable Tolerance tolerance, boolean exact) {
            return new AsOf(keys, new JoinSpec.AsOf(times.left(), times.right(), direction, tolerance, exact));
        }

        JoinSpec spec() {
            return keys.withAsOf(times);
        }
    }
}
