// The sums of floats, which come out the same on every run.
//
// Where the order of the additions is fixed, the state is a float. Where atomics add in any order, a first pass finds
// the scale of each group's greatest value, and the second adds 128-bit integers of that scale, which is exact.
#include "group/exact.h"
#include "statistics/reals.h"

struct FloatSum {
    f64 total;
};

FUNCTION FloatSum float_addend(Cell value) {
    FloatSum sum = {real_of(value)};
    return sum;
}

FUNCTION FloatSum joined(FloatSum a, FloatSum b) {
    a.total = a.total + b.total;
    return a;
}

// The greatest exponent of a finite value, from 1 up, and a flag for each infinity. A NaN sets both.
struct Scale {
    uint word;
};

#define SCALE_EXPONENT 0xFFFFU
#define SCALE_POSITIVE_INFINITY 0x10000U
#define SCALE_NEGATIVE_INFINITY 0x20000U
#define SCALE_NAN (SCALE_POSITIVE_INFINITY | SCALE_NEGATIVE_INFINITY)
#define SCALE_BIAS 1127

// The greatest value takes 96 bits, so that one of 2^-43 its size is still whole and 2^30 of them fit.
#define SPARE_BITS 43

FUNCTION Scale scale_of(Cell value) {
    Scale scale = {0};
    if (soft_is_regular(value.low)) {
        scale.word = (uint)(soft_unpack(value.low).exponent + SCALE_BIAS);
    } else if (soft_is_nan(value.low)) {
        scale.word = SCALE_NAN;
    } else if (soft_abs(value.low) != 0) {
        scale.word = value.low == F64_INFINITY ? SCALE_POSITIVE_INFINITY : SCALE_NEGATIVE_INFINITY;
    }
    return scale;
}

FUNCTION Scale joined(Scale a, Scale b) {
    Scale both = (a.word & SCALE_EXPONENT) > (b.word & SCALE_EXPONENT) ? a : b;
    both.word |= (a.word | b.word) & SCALE_NAN;
    return both;
}

// The exponent of a sum's lowest bit.
FUNCTION int unit_of(Scale scale) { return (int)(scale.word & SCALE_EXPONENT) - SCALE_BIAS - SPARE_BITS; }

FUNCTION Exact<4> fixed_addend(Cell value, Scale scale) {
    if (!soft_is_regular(value.low)) {
        return exact_of<4>(0, 0);
    }
    Unpacked magnitude = soft_unpack(value.low);
    ulong bits = magnitude.significand;
    int shift = java_max(magnitude.exponent - unit_of(scale), -63);
    Exact<4> fixed = shift > 0 ? exact_of<4>(bits << shift, bits >> (64 - shift)) : exact_of<4>(bits >> -shift, 0);
    return negated_if(value.low >= TOP_BIT, fixed);
}

FUNCTION f64 fixed_total(Exact<4> total, Scale scale) {
    switch (scale.word & SCALE_NAN) {
        case SCALE_NAN:
            return not_a_number();
        case SCALE_POSITIVE_INFINITY:
            return f64_of_bits(F64_INFINITY);
        case SCALE_NEGATIVE_INFINITY:
            return f64_of_bits(TOP_BIT | F64_INFINITY);
        default:
            return scaled(Wide_toDouble_JJ(word_of(total, 0), word_of(total, 1)), unit_of(scale));
    }
}
