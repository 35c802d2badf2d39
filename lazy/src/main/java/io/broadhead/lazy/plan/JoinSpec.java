package io.broadhead.lazy.plan;

import io.broadhead.expr.Expr;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.grammar.Quoting;
import io.broadhead.lazy.step.AsOfStep;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A join as it was written.
///
/// @param condition what a pair of rows must pass as well as having equal keys
/// @param asOf what an as-of join adds; its `by` columns are the keys
public record JoinSpec(
        How how,
        List<Expr> leftOn,
        List<Expr> rightOn,
        @Nullable Expr condition,
        String suffix,
        Cardinality validate,
        boolean maintainOrder,
        @Nullable AsOf asOf) {
    public static final String SUFFIX = "_right";

    public enum How {
        INNER,
        LEFT,
        RIGHT,
        FULL,
        SEMI,
        ANTI,
        CROSS
    }

    /// Which sides must have unique keys.
    public enum Cardinality {
        MANY_TO_MANY("m:m"),
        MANY_TO_ONE("m:1"),
        ONE_TO_MANY("1:m"),
        ONE_TO_ONE("1:1");

        private final String symbol;

        Cardinality(String symbol) {
            this.symbol = symbol;
        }

        public static Cardinality of(String symbol) {
            if (!symbols().contains(symbol)) {
                throw new InvalidQueryException(
                        "validate takes one of " + symbols() + ", not " + Quoting.quote(symbol));
            }
            return values()[symbols().indexOf(symbol)];
        }

        static List<String> symbols() {
            return Arrays.stream(values()).map(Cardinality::symbol).toList();
        }

        String symbol() {
            return symbol;
        }
    }

    public record AsOf(
            Expr left,
            Expr right,
            AsOfStep.Direction direction,
            @Nullable Tolerance tolerance,
            boolean exact) {}

    /// The greatest distance at which an as-of join matches.
    ///
    /// @param seconds whether the amount is a duration, rather than in the left column's own unit
    public record Tolerance(BigDecimal amount, boolean seconds) {
        private static final int MOST_DIGITS = 400;

        public Tolerance {
            amount = amount.stripTrailingZeros();
            if (amount.signum() < 0 || Math.abs(amount.scale()) > MOST_DIGITS) {
                throw new InvalidQueryException(
                        "a tolerance is 0 or more, and within the range of a float, not " + amount);
            }
        }
    }

    public static JoinSpec of(How how) {
        return new JoinSpec(how, List.of(), List.of(), null, SUFFIX, Cardinality.MANY_TO_MANY, false, null);
    }

    public JoinSpec withKeys(List<Expr> left, List<Expr> right) {
        return new JoinSpec(
                how, List.copyOf(left), List.copyOf(right), condition, suffix, validate, maintainOrder, asOf);
    }

    public JoinSpec withCondition(@Nullable Expr other) {
        return new JoinSpec(how, leftOn, rightOn, other, suffix, validate, maintainOrder, asOf);
    }

    public JoinSpec withSuffix(String other) {
        return new JoinSpec(how, leftOn, rightOn, condition, other, validate, maintainOrder, asOf);
    }

    public JoinSpec withValidation(Cardinality other) {
        return new JoinSpec(how, leftOn, rightOn, condition, suffix, other, maintainOrder, asOf);
    }

    public JoinSpec withOrder(boolean maintained) {
        return new JoinSpec(how, leftOn, rightOn, condition, suffix, validate, maintained, asOf);
    }

    public JoinSpec withAsOf(AsOf other) {
        return new JoinSpec(how, leftOn, rightOn, condition, suffix, validate, maintainOrder, other);
    }
}
