package io.broadhead.expr;

import org.jspecify.annotations.Nullable;

/// Operations on the bits of integers.
///
/// @param <T> `Expr` or `Series`
public interface BitOps<T> extends Pipeable<T> {
    /// The bits set in both.
    default T bitAnd(@Nullable Object other) {
        return call("bit_and", other);
    }

    /// The bits set in either.
    default T bitOr(@Nullable Object other) {
        return call("bit_or", other);
    }

    /// The bits set in just one.
    default T bitXor(@Nullable Object other) {
        return call("bit_xor", other);
    }

    /// Every bit flipped.
    default T bitNot() {
        return call("bit_not");
    }

    /// A count that is negative, or the type's width or more, gives 0.
    default T shiftLeft(@Nullable Object count) {
        return call("shl", count);
    }

    /// Keeps the sign of a signed type. A count that is negative, or the type's width or more, leaves only that sign.
    default T shiftRight(@Nullable Object count) {
        return call("shr", count);
    }

    /// Raises unless the count is less than the width, not counting a sign bit, and not negative. Bits may still fall
    /// off
    /// the top.
    default T shiftLeftChecked(@Nullable Object count) {
        return call("shift_left_checked", count);
    }

    /// Raises on the counts that [#shiftLeftChecked] raises on.
    default T shiftRightChecked(@Nullable Object count) {
        return call("shift_right_checked", count);
    }

    /// The same bits as a signed or an unsigned integer of the same width: the i8 `-1` gives the u8 `255`.
    default T reinterpret(boolean signed) {
        return call(new Compound.Call("reinterpret").with("signed", signed));
    }

    /// How many bits are set, as a u32. This count and the others take a Boolean as one bit.
    default T bitwiseCountOnes() {
        return call("bitwise_count_ones");
    }

    /// How many bits of the type's width are clear.
    default T bitwiseCountZeros() {
        return call("bitwise_count_zeros");
    }

    /// How many set bits stand above the highest clear one.
    default T bitwiseLeadingOnes() {
        return call("bitwise_leading_ones");
    }

    /// How many clear bits stand above the highest set one: the i8 `1` gives 7.
    default T bitwiseLeadingZeros() {
        return call("bitwise_leading_zeros");
    }

    /// How many set bits stand below the lowest clear one.
    default T bitwiseTrailingOnes() {
        return call("bitwise_trailing_ones");
    }

    /// How many clear bits stand below the lowest set one. Zero gives the width.
    default T bitwiseTrailingZeros() {
        return call("bitwise_trailing_zeros");
    }
}
