// The products of numbers and of bits.
#include "group/state.h"
#include "statistics/reals.h"

// A product wrapped to 64 bits, with what tells whether the true one fits.
struct IntegerProduct {
    ulong magnitude;
    bool has_value;
    bool is_negative;
    bool is_zero;
    bool has_wrapped;
};

FUNCTION IntegerProduct integer_factor(Cell value, bool is_signed) {
    bool is_negative = is_signed && value.low >= TOP_BIT;
    IntegerProduct product = {is_negative ? 0 - value.low : value.low, value.valid, is_negative, value.low == 0, false};
    return product;
}

FUNCTION IntegerProduct joined(IntegerProduct a, IntegerProduct b) {
    IntegerProduct both = {a.magnitude * b.magnitude, true, a.is_negative != b.is_negative, a.is_zero || b.is_zero,
                           a.has_wrapped || b.has_wrapped || multiply_high(a.magnitude, b.magnitude) != 0};
    return !a.has_value ? b : b.has_value ? both : a;
}

FUNCTION Cell integer_product(IntegerProduct product, bool is_signed, bool checked, GLOBAL atomic_word* failed) {
    ulong most = !is_signed ? ~0UL : product.is_negative ? TOP_BIT : TOP_BIT - 1;
    fail_if(failed, checked && !product.is_zero && (product.has_wrapped || product.magnitude > most));
    return cell_of(product.has_value, (long)(product.is_negative ? 0 - product.magnitude : product.magnitude));
}

// The exponent is kept apart, so that no order of the factors leaves the range unless the product does.
struct FloatProduct {
    Split value;
    bool has_value;
};

FUNCTION FloatProduct float_factor(Cell value) {
    FloatProduct product = {split(real_of(value), 0), value.valid};
    return product;
}

FUNCTION FloatProduct joined(FloatProduct a, FloatProduct b) {
    FloatProduct both = {product_of(a.value, b.value), true};
    return !a.has_value ? b : b.has_value ? both : a;
}

FUNCTION Cell float_product(FloatProduct product) {
    return cell_of(product.has_value, scaled(product.value.significand, product.value.exponent));
}

// An and is the complement of the or of the complements.
template <bool EXCLUSIVE>
struct Bitwise {
    ulong bits;
    bool has_value;
};

template <bool EXCLUSIVE>
FUNCTION Bitwise<EXCLUSIVE> bitwise_of(Cell value, ulong flips) {
    Bitwise<EXCLUSIVE> state = {value.valid ? value.low ^ flips : 0, value.valid};
    return state;
}

template <bool EXCLUSIVE>
FUNCTION Bitwise<EXCLUSIVE> joined(Bitwise<EXCLUSIVE> a, Bitwise<EXCLUSIVE> b) {
    Bitwise<EXCLUSIVE> both = {EXCLUSIVE ? a.bits ^ b.bits : a.bits | b.bits, a.has_value || b.has_value};
    return both;
}
