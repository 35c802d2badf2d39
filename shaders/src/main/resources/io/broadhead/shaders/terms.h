// What generated functions of a row build on. Signature.java declares their `Inputs`.
//
// The strings that terms give point into one list of texts: the literals, and then those of each column.
#include "new_column.h"

struct InputColumn {
    Column column;
    ulong first_text;
};

struct Literal {
    GLOBAL const uchar* bytes;
    ulong text;
};

// Inputs.java defines it for a program that is compiled for what is known of its columns.
#ifndef FEATURES_OF
#define FEATURES_OF(column) HAS_ANYTHING
#endif

FUNCTION Cell load(GLOBAL const InputColumn& input, Layout layout, uint features, uint row) {
    Cell cell = load(input.column, layout, features, row);
    cell.text.buffer += (uint)input.first_text;
    return cell;
}

FUNCTION byte_array bytes_of(GLOBAL const Literal& literal) {
    byte_array bytes = {literal.bytes, (uint)literal.text};
    return bytes;
}

FUNCTION void fail_if(GLOBAL atomic_word* failed, bool condition) {
    if (condition) {
        ATOMIC_STORE(failed, 1U);
    }
}
