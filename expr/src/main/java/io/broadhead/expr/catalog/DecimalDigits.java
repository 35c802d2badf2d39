package io.broadhead.expr.catalog;

import io.broadhead.expr.DataType;
import io.broadhead.expr.InvalidQueryException;

/// The digits of an integer or a decimal of any width, before and after its point.
record DecimalDigits(int whole, int scale) {
    static DecimalDigits of(DataType type) {
        return type.decoded() instanceof DataType.Decimal256(int precision, int scale)
                ? new DecimalDigits(precision - scale, scale)
                : new DecimalDigits(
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
