// Signed integers of any number of 32-bit limbs, the least significant first. As states they are sums.
#include "group/state.h"

template <uint LIMBS>
struct Exact {
    uint limbs[LIMBS];
};

template <uint LIMBS>
FUNCTION bool is_negative(Exact<LIMBS> a) {
    return (int)a.limbs[LIMBS - 1] < 0;
}

// A number that is cut short, or extended with its sign.
template <uint LIMBS, uint FROM>
FUNCTION Exact<LIMBS> resized(Exact<FROM> a) {
    Exact<LIMBS> result;
    for (uint i = 0; i < LIMBS; i++) {
        result.limbs[i] = i < FROM ? a.limbs[i % FROM] : is_negative(a) ? ~0U : 0U;
    }
    return result;
}

template <uint LIMBS>
FUNCTION Exact<LIMBS> exact_of(ulong low, ulong high) {
    Exact<4> wide = {{(uint)low, (uint)(low >> 32), (uint)high, (uint)(high >> 32)}};
    return resized<LIMBS>(wide);
}

// A 64-bit word of a number that is extended with its sign.
template <uint LIMBS>
FUNCTION long word_of(Exact<LIMBS> a, uint index) {
    Exact<8> whole = resized<8>(a);
    return (long)((ulong)whole.limbs[2 * index + 1] << 32 | whole.limbs[2 * index]);
}

template <uint LIMBS>
FUNCTION bool is_zero(Exact<LIMBS> a) {
    uint any = 0;
    for (uint i = 0; i < LIMBS; i++) {
        any |= a.limbs[i];
    }
    return any == 0;
}

template <uint LIMBS>
FUNCTION Exact<LIMBS> joined(Exact<LIMBS> a, Exact<LIMBS> b) {
    ulong carry = 0;
    for (uint i = 0; i < LIMBS; i++) {
        carry += (ulong)a.limbs[i] + b.limbs[i];
        a.limbs[i] = (uint)carry;
        carry >>= 32;
    }
    return a;
}

template <uint LIMBS>
FUNCTION Exact<LIMBS> minus(Exact<LIMBS> a, Exact<LIMBS> b) {
    long borrow = 0;
    for (uint i = 0; i < LIMBS; i++) {
        borrow += (long)a.limbs[i] - (long)b.limbs[i];
        a.limbs[i] = (uint)borrow;
        borrow >>= 32;
    }
    return a;
}

template <uint LIMBS>
FUNCTION Exact<LIMBS> negated_if(bool negates, Exact<LIMBS> a) {
    if (negates) {
        return minus(exact_of<LIMBS>(0, 0), a);
    }
    return a;
}

template <uint LIMBS>
FUNCTION Exact<LIMBS> magnitude_of(Exact<LIMBS> a) {
    return negated_if(is_negative(a), a);
}

// Their difference must fit.
template <uint LIMBS>
FUNCTION bool is_below(Exact<LIMBS> a, Exact<LIMBS> b) {
    return is_negative(minus(a, b));
}

// It must fit.
template <uint LIMBS>
FUNCTION Exact<LIMBS> times_ten_to(uint factor, uint exponent) {
    Exact<LIMBS> product = exact_of<LIMBS>(factor, 0);
    for (; exponent > 0; exponent--) {
        ulong carry = 0;
        for (uint i = 0; i < LIMBS; i++) {
            carry += 10UL * product.limbs[i];
            product.limbs[i] = (uint)carry;
            carry >>= 32;
        }
    }
    return product;
}

// Each thread passes on the carry that its own addition caused. The ones that extend a negative number mostly meet a
// carry, so a small number of either sign takes one atomic.
template <typename Words, uint LIMBS>
FUNCTION void publish(GLOBAL const Inputs&, Words at, Exact<LIMBS> number) {
    ulong carry = 0;
    for (uint i = 0; i < LIMBS; i++) {
        carry += number.limbs[i];
        if ((uint)carry != 0) {
            carry += ATOMIC_ADD(at + i, (uint)carry);
        }
        carry >>= 32;
    }
}
