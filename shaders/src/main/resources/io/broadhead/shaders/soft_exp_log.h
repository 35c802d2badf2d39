// exp and ln on the bits of a binary64. Both work in fixed point to about 60 bits and round once, so they are within
// one ulp of Java's, and the same on every GPU. Qm.n is an integer with n of its bits after the point.
#define LN2_Q0_64 0xB17217F7D1CF79ABUL
#define LOG2E_Q1_127_HIGH 0xB8AA3B295C17F0BBUL
#define LOG2E_Q1_127_LOW 0xBE87FED0691D3E88UL
#define SQRT2_Q1_52 0x16A09E667F3BCCUL

// The coefficients of the two Taylor series, in Q1.63.
TABLE ulong INVERSE_FACTORIALS[19] = {TOP_BIT,
                                      TOP_BIT,
                                      TOP_BIT / 2,
                                      TOP_BIT / 6,
                                      TOP_BIT / 24,
                                      TOP_BIT / 120,
                                      TOP_BIT / 720,
                                      TOP_BIT / 5040,
                                      TOP_BIT / 40320,
                                      TOP_BIT / 362880,
                                      TOP_BIT / 3628800,
                                      TOP_BIT / 39916800,
                                      TOP_BIT / 479001600,
                                      TOP_BIT / 6227020800UL,
                                      TOP_BIT / 87178291200UL,
                                      TOP_BIT / 1307674368000UL,
                                      TOP_BIT / 20922789888000UL,
                                      TOP_BIT / 355687428096000UL,
                                      TOP_BIT / 6402373705728000UL};
TABLE ulong INVERSE_ODD_NUMBERS[12] = {TOP_BIT,      TOP_BIT / 3,  TOP_BIT / 5,  TOP_BIT / 7,
                                       TOP_BIT / 9,  TOP_BIT / 11, TOP_BIT / 13, TOP_BIT / 15,
                                       TOP_BIT / 17, TOP_BIT / 19, TOP_BIT / 21, TOP_BIT / 23};

// e^a = 2^whole * e^(fraction * ln 2), where whole + fraction = a * log2(e).
FUNCTION ulong soft_exp(ulong a) {
    int power = (int)(soft_abs(a) >> 52) - 1023;
    if (power >= 10) {
        return soft_is_nan(a) ? a | F64_QUIET : a >= TOP_BIT ? 0 : F64_INFINITY;
    }
    if (power < -60) {
        return F64_ONE;
    }
    ulong significand = (a << 11) | TOP_BIT;
    ulong carried = multiply_high(significand, LOG2E_Q1_127_LOW);
    ulong low = significand * LOG2E_Q1_127_HIGH + carried;
    ulong high = multiply_high(significand, LOG2E_Q1_127_HIGH) + (low < carried ? 1 : 0);
    int shift = 62 - power;
    int whole = shift < 64 ? (int)(high >> shift) : 0;
    ulong fraction = shift < 64 ? (high << (64 - shift)) | (low >> shift) : high >> (shift - 64);
    if (a >= TOP_BIT) {
        whole = -whole - 1;
        fraction = ~fraction;
    }
    ulong reduced = multiply_high(fraction, LN2_Q0_64);
    ulong series = 0;
    for (int term = 18; term >= 0; term--) {
        series = INVERSE_FACTORIALS[term] + multiply_high(series, reduced);
    }
    return soft_pack(series, whole - 63);
}

// ln a = power * ln 2 + 2 * atanh((m - 1) / (m + 1)), where a = 2^power * m and m is within a factor sqrt(2) of 1.
FUNCTION ulong soft_log(ulong a) {
    if (soft_abs(a) == 0) {
        return TOP_BIT | F64_INFINITY;
    }
    if (a >= F64_INFINITY) {
        return soft_is_nan(a) ? a | F64_QUIET : a > TOP_BIT ? F64_NAN : a;
    }
    Unpacked x = soft_unpack(a);
    bool below_one = x.significand > SQRT2_Q1_52;
    int power = x.exponent + (below_one ? 53 : 52);
    ulong one = below_one ? 2 * F64_IMPLICIT : F64_IMPLICIT;
    ulong distance = below_one ? one - x.significand : x.significand - one;

    // |ln m| = logarithm * 2^(-61 - scale). Scaling the distance keeps every bit of a result near zero.
    ulong logarithm = 0;
    int scale = 3;
    if (distance != 0) {
        scale = leading_zeros(distance) - leading_zeros(x.significand + one);
        ulong ratio = divide_sticky(distance << scale, x.significand + one, 64);
        ulong square = shift_right_sticky(multiply_high(ratio, ratio), 2 * scale - 2);
        ulong series = 0;
        for (int term = 11; term >= 0; term--) {
            series = INVERSE_ODD_NUMBERS[term] + multiply_high(series, square);
        }
        logarithm = multiply_high(ratio, series);
    }
    if (power == 0) {
        return (below_one ? TOP_BIT : 0) | soft_pack(logarithm, -61 - scale);
    }

    // The magnitude of the sum, in Q64.64.
    ulong part = scale <= 3 ? logarithm << (3 - scale) : logarithm >> (scale - 3);
    ulong steps = (ulong)java_abs(power);
    ulong high = multiply_high(steps, LN2_Q0_64);
    ulong low = steps * LN2_Q0_64;
    if (below_one == (power < 0)) {
        low += part;
        high += low < part ? 1 : 0;
    } else {
        high -= low < part ? 1 : 0;
        low -= part;
    }
    int spill = 64 - leading_zeros(high);
    ulong top = spill == 0 ? low : (high << (64 - spill)) | (low >> spill);
    return (power < 0 ? TOP_BIT : 0) | soft_pack(top, spill - 64);
}
