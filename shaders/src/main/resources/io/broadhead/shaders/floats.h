// Java's operations on floats that are the same on every target.
FUNCTION f64 to_f64(int a) { return to_f64((long)a); }
FUNCTION f32 to_f32(int a) { return to_f32((long)a); }

FUNCTION long to_long(f64 a) { return soft_to_long(bits_of(a)); }
FUNCTION long to_long(f32 a) { return to_long(to_f64(a)); }
FUNCTION int to_int(f64 a) { return (int)java_max(java_min(to_long(a), 0x7FFFFFFFL), -0x80000000L); }
FUNCTION int to_int(f32 a) { return to_int(to_f64(a)); }

FUNCTION long java_doubleToRawLongBits(f64 a) { return (long)bits_of(a); }
FUNCTION int java_floatToRawIntBits(f32 a) { return (int)bits_of(a); }
FUNCTION f64 java_longBitsToDouble(long bits) { return f64_of_bits((ulong)bits); }
FUNCTION f32 java_intBitsToFloat(int bits) { return f32_of_bits((uint)bits); }

FUNCTION f64 java_negate(f64 a) { return f64_of_bits(bits_of(a) ^ TOP_BIT); }
FUNCTION f32 java_negate(f32 a) { return f32_of_bits(bits_of(a) ^ 0x80000000U); }
FUNCTION f64 java_abs(f64 a) { return f64_of_bits(soft_abs(bits_of(a))); }
FUNCTION f32 java_abs(f32 a) { return f32_of_bits(bits_of(a) & 0x7FFFFFFFU); }
FUNCTION f64 java_copySign(f64 a, f64 b) { return f64_of_bits(soft_abs(bits_of(a)) | (bits_of(b) & TOP_BIT)); }

FUNCTION bool java_isNaN(f64 a) { return soft_is_nan(bits_of(a)); }
FUNCTION bool java_isInfinite(f64 a) { return soft_abs(bits_of(a)) == F64_INFINITY; }
FUNCTION bool java_isFinite(f64 a) { return soft_abs(bits_of(a)) < F64_INFINITY; }

FUNCTION f64 java_ceil(f64 a) { return java_negate(java_floor(java_negate(a))); }

// Whether `a` comes before `b` in the order that puts -0.0 below 0.0.
FUNCTION bool precedes(f64 a, f64 b) { return a < b || (a == b && bits_of(a) > bits_of(b)); }

FUNCTION f64 java_min(f64 a, f64 b) { return java_isNaN(a) || precedes(a, b) ? a : b; }
FUNCTION f64 java_max(f64 a, f64 b) { return java_isNaN(a) || precedes(b, a) ? a : b; }
