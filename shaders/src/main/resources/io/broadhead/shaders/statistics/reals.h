// Float64 values for hand-written code, which has no literals for them.
#include "cell.h"

FUNCTION f64 real_of(Cell cell) { return f64_of_bits(cell.low); }

FUNCTION f64 real_of(uint count) { return to_f64((long)count); }

FUNCTION f64 not_a_number() { return f64_of_bits(F64_NAN); }

// For an exponent from -1022 to 1023.
FUNCTION f64 two_to(int exponent) { return f64_of_bits((ulong)(exponent + 1023) << 52); }

// A value times 2^exponent, rounded once.
FUNCTION f64 scaled(f64 value, long exponent) {
    ulong bits = bits_of(value);
    if (!soft_is_regular(bits)) {
        return value;
    }
    Unpacked magnitude = soft_unpack(bits);
    int beyond_any_range = 1 << 12;
    int shift = (int)java_max(java_min(exponent, (long)beyond_any_range), (long)-beyond_any_range);
    return f64_of_bits((bits & TOP_BIT) | soft_pack(magnitude.significand, magnitude.exponent + shift));
}

// A number with an exponent of any size. The significand's magnitude is from 1 up to 2, unless it is a zero, an
// infinity or a NaN.
struct Split {
    f64 significand;
    long exponent;
};

FUNCTION Split split(f64 value, long exponent) {
    Split result = {value, exponent};
    if (soft_is_regular(bits_of(value))) {
        Unpacked magnitude = soft_unpack(bits_of(value));
        result.significand = f64_of_bits((bits_of(value) & TOP_BIT) | magnitude.significand | F64_ONE);
        result.exponent += magnitude.exponent + 52;
    }
    return result;
}

FUNCTION Split product_of(Split a, Split b) { return split(a.significand * b.significand, a.exponent + b.exponent); }
