// IEEE 754 binary64 on its bits, rounded to nearest with ties to even, in integer arithmetic alone.
// A NaN operand is returned quieted. A new NaN is positive, as it is on an Arm CPU.
#define F64_INFINITY 0x7FF0000000000000UL
#define F64_QUIET 0x0008000000000000UL
#define F64_NAN (F64_INFINITY | F64_QUIET)
#define F64_ONE 0x3FF0000000000000UL
#define F64_IMPLICIT 0x0010000000000000UL

FUNCTION ulong soft_abs(ulong a) { return a & ~TOP_BIT; }

FUNCTION bool soft_is_nan(ulong a) { return soft_abs(a) > F64_INFINITY; }

FUNCTION bool soft_either_nan(ulong a, ulong b) { return soft_is_nan(a) || soft_is_nan(b); }

FUNCTION ulong soft_first_nan(ulong a, ulong b) { return (soft_is_nan(a) ? a : b) | F64_QUIET; }

// The magnitude significand * 2^exponent, with the significand's leading one at bit 52.
struct Unpacked {
    ulong significand;
    int exponent;
};

// `a` is finite and not zero.
FUNCTION Unpacked soft_unpack(ulong a) {
    int biased = (int)(soft_abs(a) >> 52);
    ulong fraction = a & (F64_IMPLICIT - 1);
    int shift = biased == 0 ? leading_zeros(fraction) - 11 : 0;
    Unpacked unpacked = {(fraction << shift) | F64_IMPLICIT, (biased == 0 ? 1 : biased) - shift - 1075};
    return unpacked;
}

// The lowest bit records whether any one was shifted out, which is all that rounding needs of them.
FUNCTION ulong shift_right_sticky(ulong a, int count) {
    ulong kept = count < 64 ? a >> count : 0;
    return kept | (count < 64 && kept << count == a ? 0UL : a != 0 ? 1UL : 0UL);
}

// The bits of the magnitude nearest to significand * 2^exponent, in the format with these parameters.
FUNCTION ulong soft_round(ulong significand, int exponent, int fraction_bits, int bias) {
    if (significand == 0) {
        return 0;
    }
    int shift = leading_zeros(significand);
    int biased = exponent + 63 - shift + bias;
    significand <<= shift;
    if (biased > 2 * bias) {
        return (ulong)(2 * bias + 1) << fraction_bits;
    }
    if (biased < 1) {
        significand = shift_right_sticky(significand, 1 - biased);
        biased = 1;
    }
    ulong kept = significand >> (63 - fraction_bits);
    ulong rest = significand << (fraction_bits + 1);
    kept += (rest | (kept & 1)) > TOP_BIT ? 1 : 0;
    // The leading one, and any carry out of it, adds to the exponent.
    return ((ulong)(biased - 1) << fraction_bits) + kept;
}

FUNCTION ulong soft_pack(ulong significand, int exponent) { return soft_round(significand, exponent, 52, 1023); }

FUNCTION ulong soft_add(ulong a, ulong b) {
    if (soft_either_nan(a, b)) {
        return soft_first_nan(a, b);
    }
    ulong larger = soft_abs(a) >= soft_abs(b) ? a : b;
    ulong smaller = a ^ b ^ larger;
    if ((a ^ b) == TOP_BIT) {
        return soft_abs(a) == F64_INFINITY ? F64_NAN : 0;
    }
    if (soft_abs(larger) == F64_INFINITY || soft_abs(smaller) == 0) {
        return larger;
    }
    Unpacked x = soft_unpack(larger);
    Unpacked y = soft_unpack(smaller);
    ulong aligned = shift_right_sticky(y.significand << 10, x.exponent - y.exponent);
    ulong sum = (x.significand << 10) + (((a ^ b) & TOP_BIT) != 0 ? 0 - aligned : aligned);
    return (larger & TOP_BIT) | soft_pack(sum, x.exponent - 10);
}

FUNCTION ulong soft_subtract(ulong a, ulong b) { return soft_add(a, soft_is_nan(b) ? b : b ^ TOP_BIT); }

FUNCTION ulong soft_multiply(ulong a, ulong b) {
    if (soft_either_nan(a, b)) {
        return soft_first_nan(a, b);
    }
    ulong negative = (a ^ b) & TOP_BIT;
    bool zero = soft_abs(a) == 0 || soft_abs(b) == 0;
    if (soft_abs(a) == F64_INFINITY || soft_abs(b) == F64_INFINITY) {
        return zero ? F64_NAN : negative | F64_INFINITY;
    }
    if (zero) {
        return negative;
    }
    Unpacked x = soft_unpack(a);
    Unpacked y = soft_unpack(b);
    ulong high = multiply_high(x.significand << 11, y.significand << 11);
    ulong low = (x.significand << 11) * (y.significand << 11);
    return negative | soft_pack(high | (low != 0 ? 1 : 0), x.exponent + y.exponent + 42);
}

// The magnitude (high * 2^64 + low) * 2^exponent.
struct Extended {
    ulong high;
    ulong low;
    int exponent;
};

// The same magnitude at an exponent that is no smaller, with a sticky lowest bit.
FUNCTION Extended soft_align(Extended a, int exponent) {
    int count = exponent - a.exponent;
    if (count >= 64) {
        a.low = shift_right_sticky(a.high, count - 64) | (a.low != 0 ? 1 : 0);
        a.high = 0;
    } else if (count > 0) {
        a.low = (a.high << (64 - count)) | shift_right_sticky(a.low, count);
        a.high >>= count;
    }
    a.exponent = exponent;
    return a;
}

FUNCTION bool soft_is_regular(ulong a) { return soft_abs(a) - 1 < F64_INFINITY - 1; }

// a * b + c, rounded once.
FUNCTION ulong soft_fma(ulong a, ulong b, ulong c) {
    if (!soft_is_regular(a) || !soft_is_regular(b)) {
        return soft_add(soft_multiply(a, b), c);
    }
    if (!soft_is_regular(c)) {
        return soft_abs(c) == 0 ? soft_multiply(a, b) : soft_add(c, c);
    }
    Unpacked x = soft_unpack(a);
    Unpacked y = soft_unpack(b);
    Unpacked z = soft_unpack(c);
    Extended product = {multiply_high(x.significand << 10, y.significand << 11),
                        (x.significand << 10) * (y.significand << 11), x.exponent + y.exponent - 21};
    Extended addend = {z.significand << 10, 0, z.exponent - 74};
    int exponent = java_max(product.exponent, addend.exponent);
    product = soft_align(product, exponent);
    addend = soft_align(addend, exponent);
    bool product_leads = product.high > addend.high || (product.high == addend.high && product.low > addend.low);
    Extended sum = product_leads ? product : addend;
    Extended other = product_leads ? addend : product;
    if (((a ^ b ^ c) & TOP_BIT) == 0) {
        sum.low += other.low;
        sum.high += other.high + (sum.low < other.low ? 1 : 0);
    } else {
        sum.high -= other.high + (sum.low < other.low ? 1 : 0);
        sum.low -= other.low;
    }
    sum = soft_align(sum, exponent + 64 - leading_zeros(sum.high));
    return sum.low == 0 ? 0 : ((product_leads ? a ^ b : c) & TOP_BIT) | soft_pack(sum.low, sum.exponent);
}

// numerator / denominator * 2^(bits - 1), with a sticky lowest bit. The ratio is below 2, and both are below 2^62.
FUNCTION ulong divide_sticky(ulong numerator, ulong denominator, int bits) {
    ulong quotient = 0;
    for (int bit = 0; bit < bits; bit++) {
        bool fits = numerator >= denominator;
        quotient = (quotient << 1) | (fits ? 1 : 0);
        numerator = (fits ? numerator - denominator : numerator) << 1;
    }
    return quotient | (numerator != 0 ? 1 : 0);
}

FUNCTION ulong soft_divide(ulong a, ulong b) {
    if (soft_either_nan(a, b)) {
        return soft_first_nan(a, b);
    }
    ulong negative = (a ^ b) & TOP_BIT;
    bool infinite = soft_abs(a) == F64_INFINITY || soft_abs(b) == 0;
    bool zero = soft_abs(a) == 0 || soft_abs(b) == F64_INFINITY;
    if (infinite || zero) {
        return infinite && zero ? F64_NAN : negative | (infinite ? F64_INFINITY : 0);
    }
    Unpacked x = soft_unpack(a);
    Unpacked y = soft_unpack(b);
    return negative | soft_pack(divide_sticky(x.significand, y.significand, 56), x.exponent - y.exponent - 55);
}

FUNCTION ulong soft_sqrt(ulong a) {
    if (soft_abs(a) == 0 || a >= F64_INFINITY) {
        return soft_is_nan(a) ? a | F64_QUIET : a > TOP_BIT ? F64_NAN : a;
    }
    Unpacked x = soft_unpack(a);
    int odd = x.exponent & 1;
    ulong digits = x.significand << (10 + odd);
    ulong root = 0;
    ulong rest = 0;
    for (int bit = 0; bit < 56; bit++) {
        rest = (rest << 2) | (digits >> 62);
        digits <<= 2;
        ulong trial = (root << 2) | 1;
        root = (root << 1) | (rest >= trial ? 1 : 0);
        rest -= rest >= trial ? trial : 0;
    }
    return soft_pack(root | (rest != 0 ? 1 : 0), (x.exponent - odd - 58) / 2);
}

// An integer that orders as `a` does, with the zeros equal. `a` is not a NaN.
FUNCTION long soft_rank(ulong a) { return a >= TOP_BIT ? -(long)soft_abs(a) : (long)a; }

FUNCTION bool soft_equal(ulong a, ulong b) { return !soft_either_nan(a, b) && soft_rank(a) == soft_rank(b); }

FUNCTION bool soft_less(ulong a, ulong b) { return !soft_either_nan(a, b) && soft_rank(a) < soft_rank(b); }

FUNCTION bool soft_at_most(ulong a, ulong b) { return !soft_either_nan(a, b) && soft_rank(a) <= soft_rank(b); }

// Rounds to a whole number: to the nearest and then the even one, or else downwards.
FUNCTION ulong soft_whole(ulong a, bool nearest) {
    int fraction_bits = 1075 - (int)(soft_abs(a) >> 52);
    if (fraction_bits <= 0) {
        return soft_is_nan(a) ? a | F64_QUIET : a;
    }
    if (fraction_bits > 52) {
        bool one = nearest ? soft_abs(a) > F64_ONE - F64_IMPLICIT : a > TOP_BIT;
        return (a & TOP_BIT) | (one ? F64_ONE : 0);
    }
    ulong unit = 1UL << fraction_bits;
    ulong fraction = a & (unit - 1);
    bool odd = ((a | F64_IMPLICIT) & unit) != 0;
    bool away = nearest ? fraction + (odd ? 1 : 0) > unit / 2 : a > TOP_BIT && fraction != 0;
    return a - fraction + (away ? unit : 0);
}

// Java's cast: it truncates, saturates and takes a NaN to zero.
FUNCTION long soft_to_long(ulong a) {
    if (soft_is_nan(a) || soft_abs(a) < F64_ONE) {
        return 0;
    }
    int power = (int)(soft_abs(a) >> 52) - 1023;
    if (power >= 63) {
        return (long)(a >= TOP_BIT ? TOP_BIT : ~TOP_BIT);
    }
    long whole = (long)(((a << 11) | TOP_BIT) >> (63 - power));
    return a >= TOP_BIT ? -whole : whole;
}

FUNCTION ulong soft_from_long(long a) { return ((ulong)a & TOP_BIT) | soft_pack((ulong)java_abs(a), 0); }

FUNCTION uint soft_single_from_long(long a) {
    return (a < 0 ? 0x80000000U : 0U) | (uint)soft_round((ulong)java_abs(a), 0, 23, 127);
}

FUNCTION ulong soft_widen(uint a) {
    ulong negative = (ulong)(a >> 31) << 63;
    uint biased = (a >> 23) & 0xFF;
    ulong fraction = a & 0x7FFFFF;
    if (biased == 0xFF) {
        return negative | (fraction == 0 ? F64_INFINITY : F64_NAN | (fraction << 29));
    }
    return negative | (biased == 0 ? soft_pack(fraction, -149) : ((ulong)(biased + 896) << 52) | (fraction << 29));
}

FUNCTION uint soft_narrow(ulong a) {
    uint negative = (uint)(a >> 63) << 31;
    if (soft_abs(a) >= F64_INFINITY) {
        return negative | (soft_is_nan(a) ? 0x7FC00000U | ((uint)(a >> 29) & 0x7FFFFF) : 0x7F800000U);
    }
    if (soft_abs(a) == 0) {
        return negative;
    }
    Unpacked x = soft_unpack(a);
    return negative | (uint)soft_round(x.significand, x.exponent, 23, 127);
}
