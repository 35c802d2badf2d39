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

// Inputs.java defines FEATURES_OF for a program that is compiled for what is known of its columns. Any other runs on
// few rows, which take less time than its compile, so its loads and stores are calls.
#ifdef FEATURES_OF
#define ACCESS FUNCTION
#else
#define FEATURES_OF(column) HAS_ANYTHING
#define ACCESS OUT_OF_LINE
#endif

ACCESS Cell load(GLOBAL const InputColumn& input, Layout layout, uint features, uint row) {
    Cell cell = load(input.column, layout, features, row);
    cell.text.buffer += (uint)input.first_text;
    return cell;
}

ACCESS void store_result(GLOBAL const NewColumn& column, Layout layout, Place place, Cell cell) {
    store(column, layout, place, cell);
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
