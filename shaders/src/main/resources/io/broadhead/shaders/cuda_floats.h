// Java's double and float on CUDA, whose own follow IEEE 754.
typedef double f64;
typedef float f32;

FUNCTION f64 f64_of_bits(ulong bits) { return __longlong_as_double((long long)bits); }
FUNCTION f32 f32_of_bits(uint bits) { return __uint_as_float(bits); }

FUNCTION ulong bits_of(f64 a) { return (ulong)__double_as_longlong(a); }
FUNCTION uint bits_of(f32 a) { return __float_as_uint(a); }

FUNCTION f64 to_f64(f32 a) { return a; }
FUNCTION f64 to_f64(long a) { return (f64)a; }
FUNCTION f32 to_f32(f64 a) { return (f32)a; }
FUNCTION f32 to_f32(long a) { return (f32)a; }

FUNCTION f64 java_fma(f64 a, f64 b, f64 c) { return fma(a, b, c); }
FUNCTION f64 java_sqrt(f64 a) { return sqrt(a); }
FUNCTION f64 java_floor(f64 a) { return floor(a); }
FUNCTION f64 java_rint(f64 a) { return rint(a); }
