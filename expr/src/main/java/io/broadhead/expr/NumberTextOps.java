package io.broadhead.expr;

/// Reading numbers from strings. Nothing is trimmed, and `cast` reads the other types.
///
/// @param <T> `Expr` or `Series`
public interface NumberTextOps<T> extends Pipeable<T> {
    /// The i64 that an optional sign and decimal digits spell. Other text raises.
    default T toInteger() {
        return toInteger(10);
    }

    /// The i64 in a base from 2 to 36, with letters in either case and no prefix: `toInteger(16)` reads `"-fF"` as
    /// -255.
    default T toInteger(int base) {
        return toInteger(base, true);
    }

    /// As [#toInteger(int)], but other text gives null unless `strict`.
    default T toInteger(int base, boolean strict) {
        return call(new Compound.Call("str_to_integer").with("base", base).with("strict", strict));
    }

    /// A decimal of 38 digits, or null where the text is no number or has more digits than `scale` after the point.
    default T toDecimal(int scale) {
        return pipe(self -> self.tryCast(DataType.decimal(DataType.Decimal.MAX_PRECISION, scale)));
    }
}
