// Java's double and float on Metal, which has no double and flushes subnormal floats to zero.
struct f64 {
    ulong bits;
};

struct f32 {
    uint bits;
};

FUNCTION f64 f64_of_bits(ulong bits) {
    f64 a = {bits};
    return a;
}

FUNCTION f32 f32_of_bits(uint bits) {
    f32 a = {bits};
    return a;
}

FUNCTION ulong bits_of(f64 a) { return a.bits; }
FUNCTION uint bits_of(f32 a) { return a.bits; }

FUNCTION f64 to_f64(f32 a) { return f64_of_bits(soft_widen(a.bits)); }
FUNCTION f64 to_f64(long a) { return f64_of_bits(soft_from_long(a)); }
FUNCTION f32 to_f32(f64 a) { return f32_of_bits(soft_narrow(a.bits)); }
FUNCTION f32 to_f32(long a) { return f32_of_bits(soft_single_from_long(a)); }

FUNCTION f64 operator+(f64 a, f64 b) { return f64_of_bits(soft_add(a.bits, b.bits)); }
FUNCTION f64 operator-(f64 a, f64 b) { return f64_of_bits(soft_subtract(a.bits, b.bits)); }
FUNCTION f64 operator*(f64 a, f64 b) { return f64_of_bits(soft_multiply(a.bits, b.bits)); }
FUNCTION f64 operator/(f64 a, f64 b) { return f64_of_bits(soft_divide(a.bits, b.bits)); }
FUNCTION bool operator==(f64 a, f64 b) { return soft_equal(a.bits, b.bits); }
FUNCTION bool operator!=(f64 a, f64 b) { return !soft_equal(a.bits, b.bits); }
FUNCTION bool operator<(f64 a, f64 b) { return soft_less(a.bits, b.bits); }
FUNCTION bool operator>(f64 a, f64 b) { return soft_less(b.bits, a.bits); }
FUNCTION bool operator<=(f64 a, f64 b) { return soft_at_most(a.bits, b.bits); }
FUNCTION bool operator>=(f64 a, f64 b) { return soft_at_most(b.bits, a.bits); }

FUNCTION f64 java_fma(f64 a, f64 b, f64 c) { return f64_of_bits(soft_fma(a.bits, b.bits, c.bits)); }
FUNCTION f64 java_sqrt(f64 a) { return f64_of_bits(soft_sqrt(a.bits)); }
FUNCTION f64 java_floor(f64 a) { return f64_of_bits(soft_whole(a.bits, false)); }
FUNCTION f64 java_rint(f64 a) { return f64_of_bits(soft_whole(a.bits, true)); }

// Whether a float is finite and so far from zero that flushing can have had no part in it.
FUNCTION bool is_ordinary(uint bits) { return ((bits >> 23) & 0xFF) - 2 < 0xFD; }

// The hardware's answer stands where all three values are ordinary. Otherwise the result is rounded to Float64 and
// then to Float32, which equals rounding once because Float64 has more than twice the digits.
#define F32_OPERATOR(symbol)                                                             \
    FUNCTION f32 operator symbol(f32 a, f32 b) {                                         \
        uint bits = as_type<uint>(as_type<float>(a.bits) symbol as_type<float>(b.bits)); \
        bool stands = is_ordinary(a.bits) && is_ordinary(b.bits) && is_ordinary(bits);   \
        return stands ? f32_of_bits(bits) : to_f32(to_f64(a) symbol to_f64(b));          \
    }

F32_OPERATOR(+)
F32_OPERATOR(-)
F32_OPERATOR(*)

// Metal's division is correctly rounded only under some compiler options.
FUNCTION f32 operator/(f32 a, f32 b) { return to_f32(to_f64(a) / to_f64(b)); }
