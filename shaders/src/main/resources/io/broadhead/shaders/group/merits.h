// How the extremes rank values. A NaN is the worst in both directions, and -0.0 is less than 0.0.
#include "hash/keys.h"
#include "statistics/reals.h"

// Merits.java names them.
enum Merits { MERITS_SIGNED, MERITS_UNSIGNED, MERITS_FLOAT32, MERITS_FLOAT64, MERITS_WIDE, MERITS_BYTES };

// For the kinds that fit a word. A narrow integer must have been extended as its type says.
FUNCTION ulong merit_of(Cell value, Merits merits, bool greatest) {
    ulong flips = (greatest ? 0 : ~0UL) ^ (merits == MERITS_UNSIGNED ? 0 : TOP_BIT);
    if (merits == MERITS_SIGNED || merits == MERITS_UNSIGNED) {
        return value.low ^ flips;
    }
    f64 real = merits == MERITS_FLOAT32 ? to_f64(f32_of_bits((uint)value.low)) : real_of(value);
    return (ulong)Floats_orderKey_DJ(real, (long)flips) ^ flips;
}

FUNCTION bool is_better(Cell a, Cell b, Merits merits, bool greatest) {
    if (merits < MERITS_WIDE) {
        return merit_of(a, merits, greatest) > merit_of(b, merits, greatest);
    }
    Cell less = greatest ? b : a;
    Cell more = greatest ? a : b;
    return merits == MERITS_WIDE ? Wide_less_JJJJ((long)less.low, (long)less.high, (long)more.low, (long)more.high)
                                 : Strings_less_AIIAII(less.text, (int)less.low, (int)less.high, more.text,
                                                       (int)more.low, (int)more.high);
}

// A value that was chosen by its rank has no NaN of its own.
FUNCTION Cell with_plain_nan(Cell value, Layout layout) {
    if (holds_nan(value, layout)) {
        return canonical_float(value, layout);
    }
    return value;
}
