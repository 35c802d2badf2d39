// Java's integer operations, where C++ leaves the result undefined or has no such operation.
#define TOP_BIT 0x8000000000000000UL

#define JAVA_INTEGER(T, U, MASK)                                                                 \
    FUNCTION T java_add(T a, T b) { return (T)((U)a + (U)b); }                                   \
    FUNCTION T java_subtract(T a, T b) { return (T)((U)a - (U)b); }                              \
    FUNCTION T java_multiply(T a, T b) { return (T)((U)a * (U)b); }                              \
    FUNCTION T java_negate(T a) { return (T)((U)0 - (U)a); }                                     \
    FUNCTION T java_divide(T a, T b) { return b == 0 ? 0 : b == -1 ? java_negate(a) : a / b; }   \
    FUNCTION T java_remainder(T a, T b) { return b == 0 || b == -1 ? 0 : a % b; }                \
    FUNCTION T java_divideUnsigned(T a, T b) { return b == 0 ? 0 : (T)((U)a / (U)b); }           \
    FUNCTION T java_remainderUnsigned(T a, T b) { return b == 0 ? 0 : (T)((U)a % (U)b); }        \
    FUNCTION T java_floorMod(T a, T b) {                                                         \
        T rest = java_remainder(a, b);                                                           \
        return rest != 0 && (a ^ b) < 0 ? rest + b : rest;                                       \
    }                                                                                            \
    FUNCTION T java_floorDiv(T a, T b) {                                                         \
        return java_divide(a, b) - (java_remainder(a, b) != 0 && (a ^ b) < 0 ? 1 : 0);           \
    }                                                                                            \
    FUNCTION T java_shift_left(T a, int count) { return (T)((U)a << (count & MASK)); }           \
    FUNCTION T java_shift_right(T a, int count) { return a >> (count & MASK); }                  \
    FUNCTION T java_shift_right_unsigned(T a, int count) { return (T)((U)a >> (count & MASK)); } \
    FUNCTION T java_abs(T a) { return a < 0 ? java_negate(a) : a; }                              \
    FUNCTION T java_min(T a, T b) { return a < b ? a : b; }                                      \
    FUNCTION T java_max(T a, T b) { return a > b ? a : b; }

// A body never divides by zero. The guards are for rows that the hardware evaluates and then discards.
JAVA_INTEGER(int, uint, 31)
JAVA_INTEGER(long, ulong, 63)

FUNCTION int to_int(long a) { return (int)a; }

FUNCTION long to_long(int a) { return a; }

FUNCTION int to_byte(int a) { return ((a & 0xFF) ^ 0x80) - 0x80; }

FUNCTION int to_short(int a) { return ((a & 0xFFFF) ^ 0x8000) - 0x8000; }

FUNCTION int to_char(int a) { return a & 0xFFFF; }

FUNCTION int leading_zeros(ulong a) {
    uint high = (uint)(a >> 32);
    return high != 0 ? leading_zeros32(high) : 32 + leading_zeros32((uint)a);
}

FUNCTION ulong multiply_high(ulong a, ulong b) {
    ulong a_low = (uint)a;
    ulong b_low = (uint)b;
    ulong first = (a >> 32) * b_low + (a_low * b_low >> 32);
    ulong second = a_low * (b >> 32) + (uint)first;
    return (a >> 32) * (b >> 32) + (first >> 32) + (second >> 32);
}

FUNCTION int java_bitCount(int a) { return count_bits32((uint)a); }

FUNCTION int java_bitCount(long a) { return count_bits32((uint)a) + count_bits32((uint)(a >> 32)); }

FUNCTION int java_numberOfLeadingZeros(int a) { return leading_zeros32((uint)a); }

FUNCTION int java_numberOfLeadingZeros(long a) { return leading_zeros((ulong)a); }

FUNCTION int java_numberOfTrailingZeros(int a) { return java_bitCount(~a & java_subtract(a, 1)); }

FUNCTION int java_numberOfTrailingZeros(long a) { return java_bitCount(~a & java_subtract(a, 1L)); }

FUNCTION long java_reverseBytes(long a) {
    ulong reversed = 0;
    for (int i = 0; i < 64; i += 8) {
        reversed = reversed << 8 | ((ulong)a >> i & 0xFF);
    }
    return (long)reversed;
}

FUNCTION long java_unsignedMultiplyHigh(long a, long b) { return (long)multiply_high((ulong)a, (ulong)b); }

FUNCTION long java_multiplyHigh(long a, long b) {
    return (long)(multiply_high((ulong)a, (ulong)b) - (ulong)((a >> 63) & b) - (ulong)((b >> 63) & a));
}

// A body's byte[]. `buffer` says which of the kernel's text buffers it is, so that a result can point into it.
struct byte_array {
    GLOBAL const uchar* data;
    uint buffer;
};

FUNCTION int byte_at(byte_array array, int index) { return to_byte(array.data[index]); }

// Eight bytes at any alignment, as a little-endian word.
FUNCTION long word_at(byte_array array, int index) {
    ulong word = 0;
    for (int i = 7; i >= 0; i--) {
        word = word << 8 | array.data[index + i];
    }
    return (long)word;
}

// The first eight of `count` bytes, with zeros for those that are missing.
FUNCTION long word_at(byte_array array, int index, int count) {
    ulong word = 0;
    for (int i = count < 8 ? count - 1 : 7; i >= 0; i--) {
        word = word << 8 | array.data[index + i];
    }
    return (long)word;
}

// A writer's output is the one array that is not constant.
FUNCTION void set_byte(byte_array out, int index, int value) { ((GLOBAL uchar*)out.data)[index] = (uchar)value; }

FUNCTION void set_word(byte_array out, int index, long word) {
    for (int i = 0; i < 8; i++) {
        set_byte(out, index + i, (int)((ulong)word >> (8 * i) & 0xFF));
    }
}

FUNCTION int copy_bytes(byte_array text, int offset, int length, byte_array out, int at) {
    for (int i = 0; i < length; i++) {
        set_byte(out, at + i, text.data[offset + i]);
    }
    return at + length;
}
