package io.broadhead.expr.catalog;

import io.broadhead.expr.DataType;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.body.BigArithmetic;
import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.scalar.Site;
import io.broadhead.expr.typed.Term;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;

/// Types and lowers the functions of decimals that have more than 38 digits, which [Exact] cannot hold.
final class LongDecimals {
    private LongDecimals() {}

    /// The digits of an integer or a decimal of any width.
    record Digits(int whole, int scale) {
        static Digits of(DataType type) {
            return type.decoded() instanceof DataType.Decimal256(int precision, int scale)
                    ? new Digits(precision - scale, scale)
                    : new Digits(
                            Promotion.wholeDigits(type.decoded()),
                            Promotion.asDecimal(type.decoded()).scale());
        }

        /// The decimal of these digits, or of as many as a short or a long decimal holds.
        DataType capped(boolean isLong) {
            if (!isLong) {
                return Promotion.capped(whole + scale, scale);
            }
            if (scale > DataType.Decimal256.MAX_PRECISION) {
                throw new InvalidQueryException("the result would have " + scale
                        + " digits after the point, and a decimal256 holds 76; cast an operand to a smaller scale");
            }
            return new DataType.Decimal256(
                    Math.clamp(whole + scale, DataType.Decimal.MAX_PRECISION + 1, DataType.Decimal256.MAX_PRECISION),
                    scale);
        }
    }

    /// An integer or a decimal as a long decimal of the same scale.
    static Term promote(Term term) {
        return Casts.promote(term, Digits.of(term.type()).capped(true));
    }

    /// A function of the first two arguments.
    static List<Op> apply(Site site, BinaryOperator<BigDecimal> function) {
        return lower(site, function, Digits.of(site.type(1)).scale, site.value(1));
    }

    /// A function of the first argument and an integer.
    static List<Op> apply(Site site, Op integer, BinaryOperator<BigDecimal> function) {
        return lower(site, function, 0, integer);
    }

    static List<Op> map(Site site, UnaryOperator<BigDecimal> function) {
        return lower(site, (a, _) -> function.apply(a), 0, 0L);
    }

    /// An argument's sign.
    static Op sign(Site site, int argument) {
        return site.call(BigArithmetic.class, "sign", site.value(argument));
    }

    private static List<Op> lower(Site site, BinaryOperator<BigDecimal> function, int secondScale, Object second) {
        DataType.Decimal256 type = (DataType.Decimal256) site.type();
        Op operation = site.graph()
                .prepared(new BigArithmetic.Operation(
                        function, Digits.of(site.type(0)).scale, secondScale, type.precision(), type.scale()));
        return TextCasts.decimal256(site, site.call(BigArithmetic.class, "apply", operation, site.value(0), second));
    }
}
