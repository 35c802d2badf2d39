// Turns a stored value's bytes into a cell, which is null if they are no value of the column's type.
#include "parquet/pages.h"

enum Form { FORM_WORD, FORM_BIG_ENDIAN, FORM_BINARY, FORM_TEXT, FORM_FLOAT16, FORM_JULIAN_TIME, FORM_INTERVAL };

#define NANOS_PER_SECOND 1000000000L
#define JULIAN_DAY_OF_1970 2440588L

// Up to 8 bytes as a signed little-endian number.
FUNCTION long signed_word(Span span, uint from, uint count) {
    ulong word = 0;
    if (span.stride == 1) {
        word = bits_from(span.text.data, 8 * ((ulong)span.offset + from), 8 * count);
    } else {
        for (uint i = 0; i < count; i++) {
            word |= (ulong)span.text.data[span.offset + (from + i) * span.stride] << (8 * i);
        }
    }
    return (long)(word << (64 - 8 * count)) >> (64 - 8 * count);
}

FUNCTION Cell integer_cell(bool valid, long value) { return cell_of(valid, value, value >> 63); }

FUNCTION Cell big_endian_cell(Span span) {
    bool fits = span.length > 0;
    long high = fits ? signed_word(span, 0, 1) >> 63 : 0;
    ulong low = (ulong)high;
    for (uint i = 0; fits && i < span.length; i++) {
        fits = high >> 55 == high >> 63;
        high = (long)((ulong)high << 8 | low >> 56);
        low = low << 8 | span.text.data[span.offset + i * span.stride];
    }
    return cell_of(fits, (long)low, high);
}

// The bits of the 32-bit float that equals a 16-bit one.
FUNCTION uint widened_float(uint bits) {
    uint sign = (bits & 0x8000U) << 16;
    uint magnitude = bits & 0x7FFFU;
    if (magnitude >= 0x7C00U) {
        return sign | 0x7F800000U | magnitude << 13;
    }
    if (magnitude == 0) {
        return sign;
    }
    // A subnormal moves up until its leading bit is the hidden one.
    uint shift = magnitude >= 0x400U ? 0 : (uint)leading_zeros32(magnitude) - 21;
    return sign | ((magnitude << (13 + shift)) + ((127 - 15 - shift) << 23));
}

// LegacyTimestamps.java says why microseconds wrap, and why early days are counted from their ends.
FUNCTION Cell julian_time_cell(Span span, long per_second) {
    bool wraps = per_second == 1000000;
    long per_day = 86400 * per_second;
    long time = java_floorDiv(signed_word(span, 0, 8), NANOS_PER_SECOND / per_second);
    long day = signed_word(span, 8, 4) - (wraps ? 0 : JULIAN_DAY_OF_1970);
    bool fits = true;
    if (!wraps && day < 0) {
        fits = !Integers_subtractOverflows_JJ(time, per_day);
        time = java_subtract(time, per_day);
        day++;
    }
    long start = java_multiply(day, per_day);
    fits = fits && !Integers_multiplyOverflows_JJ(day, per_day) && !Integers_addOverflows_JJ(start, time);
    return integer_cell(fits, java_subtract(java_add(start, time), wraps ? JULIAN_DAY_OF_1970 * per_day : 0));
}

FUNCTION Cell interval_cell(Span span) {
    long nanos = (long)(uint)signed_word(span, 8, 4) * (NANOS_PER_SECOND / 1000);
    return cell_of(true, Intervals_low_J(nanos), Intervals_high_JJ(signed_word(span, 0, 4), signed_word(span, 4, 4)));
}

// The bytes of a string must lie side by side. `per_second` is the unit of a timestamp.
FUNCTION Cell converted(GLOBAL const Page& page, Span span, long per_second) {
    if (!span.valid || (page.width != 0 && span.length != page.width)) {
        return null_cell();
    }
    int offset = (int)span.offset;
    int length = (int)span.length;
    switch ((Form)page.form) {
        case FORM_WORD:
            return integer_cell(true, signed_word(span, 0, span.length));
        case FORM_BIG_ENDIAN:
            return big_endian_cell(span);
        case FORM_BINARY:
            return cell_of(true, span.text, offset, length);
        case FORM_TEXT:
            return cell_of(Binaries_isText_AII(span.text, offset, length), span.text, offset, length);
        case FORM_FLOAT16:
            return cell_of(true, (long)widened_float((uint)signed_word(span, 0, 2)));
        case FORM_JULIAN_TIME:
            return julian_time_cell(span, per_second);
        default:
            return interval_cell(span);
    }
}
