// The sums and means of integers and decimals. A state has 32 bits more than its values, so it never wraps.
#include "group/exact.h"
#include "statistics/reals.h"

#define LONG_DECIMAL_BYTES 32

template <uint LIMBS>
FUNCTION Exact<LIMBS> signed_addend(Cell value) {
    return exact_of<LIMBS>(value.low, (ulong)((long)value.low >> 63));
}

// An unsigned integer is one too.
template <uint LIMBS>
FUNCTION Exact<LIMBS> wide_addend(Cell value) {
    return exact_of<LIMBS>(value.low, value.high);
}

template <uint LIMBS>
FUNCTION Exact<LIMBS> long_decimal_addend(Cell value) {
    Exact<8> number;
    for (uint i = 0; i < 4; i++) {
        ulong word = (ulong)Int256_word_AIII(value.text, (int)value.low, (int)value.high, (int)i);
        number.limbs[2 * i] = (uint)word;
        number.limbs[2 * i + 1] = (uint)(word >> 32);
    }
    return resized<LIMBS>(number);
}

template <uint LIMBS>
FUNCTION bool fits_a_long(Exact<LIMBS> a) {
    return is_zero(minus(a, resized<LIMBS>(resized<2>(a))));
}

template <uint LIMBS>
FUNCTION Cell integer_sum(Exact<LIMBS> total, uint count, bool is_signed, GLOBAL atomic_word* failed) {
    fail_if(failed, is_signed ? !fits_a_long(total) : word_of(total, 1) != 0);
    return cell_of(count != 0, word_of(total, 0));
}

template <uint LIMBS>
FUNCTION bool exceeds(Exact<LIMBS> total, uint digits) {
    return !fits_a_long(total) && !is_below(magnitude_of(resized<9>(total)), times_ten_to<9>(1, digits));
}

template <uint LIMBS>
FUNCTION Cell decimal_sum(Exact<LIMBS> total, uint count, uint digits, GLOBAL atomic_word* failed) {
    fail_if(failed, exceeds(total, digits));
    return cell_of(count != 0, word_of(total, 0), word_of(total, 1));
}

// It writes only if there is a value, so a thread that has no group of its own must pass no count.
FUNCTION Cell long_decimal_sum(Exact<9> total, uint count, uint digits, GLOBAL atomic_word* failed, GLOBAL uchar* room,
                               uint group) {
    fail_if(failed, exceeds(total, digits));
    byte_array bytes = {room, 0};
    int start = (int)group * LONG_DECIMAL_BYTES;
    for (uint i = 0; i < 4 && count != 0; i++) {
        Int256_setWord_AIIJ(bytes, start, (int)i, word_of(total, i));
    }
    return cell_of(count != 0, bytes, start, LONG_DECIMAL_BYTES);
}

// The Float64 nearest to a quotient of positive numbers, each of which can be doubled twice.
template <uint LIMBS>
FUNCTION f64 nearest_quotient(Exact<LIMBS> rest, Exact<LIMBS> divisor) {
    int exponent = 0;
    for (; is_below(divisor, rest); exponent++) {
        divisor = joined(divisor, divisor);
    }
    ulong quotient = 0;
    for (; quotient >> 55 == 0; exponent--) {
        bool goes = !is_below(rest, divisor);
        quotient = 2 * quotient + (goes ? 1 : 0);
        if (goes) {
            rest = minus(rest, divisor);
        }
        rest = joined(rest, rest);
    }
    return f64_of_bits(soft_pack(2 * quotient + (is_zero(rest) ? 0 : 1), exponent));
}

template <uint LIMBS>
FUNCTION bool is_exact_as_float(Exact<LIMBS> positive) {
    return fits_a_long(positive) && word_of(positive, 0) >> 53 == 0;
}

// It is correctly rounded. `scale` is that of a decimal, or 0.
template <uint LIMBS>
FUNCTION Cell exact_mean(Exact<LIMBS> total, uint count, uint scale) {
    if (is_zero(total)) {
        return cell_of(count != 0, real_of(0U));
    }
    Exact<LIMBS + 1> dividend = magnitude_of(resized<LIMBS + 1>(total));
    Exact<LIMBS + 1> divisor = times_ten_to<LIMBS + 1>(count, scale);
    f64 mean = is_exact_as_float(dividend) && is_exact_as_float(divisor)
                   ? to_f64(word_of(dividend, 0)) / to_f64(word_of(divisor, 0))
                   : nearest_quotient(dividend, divisor);
    return cell_of(true, java_copySign(mean, to_f64(is_negative(total) ? -1L : 1L)));
}
