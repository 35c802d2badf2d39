// Reads a column as the words that the engine computes with. Numbers.java passes it.
#include "column.h"
#include "statistics/reals.h"

enum NumberKind { NUMBERS_SIGNED, NUMBERS_UNSIGNED, NUMBERS_FLOATS };

struct Numbers {
    Column column;
    ulong kind;
};

// An integer extended to both words, or the bits of a Float64.
FUNCTION Cell number_at(GLOBAL const Numbers& numbers, uint position) {
    Cell cell = load(numbers.column, position);
    Layout layout = layout_of(numbers.column);
    if (numbers.kind == NUMBERS_FLOATS && layout == LAYOUT_INT) {
        return cell_of(cell.valid, to_f64(f32_of_bits((uint)cell.low)));
    }
    if (numbers.kind != NUMBERS_SIGNED || layout == LAYOUT_WIDE) {
        return cell;
    }
    uint unused = unused_bits(layout);
    long value = (long)(cell.low << unused) >> unused;
    return cell_of(cell.valid, value, value >> 63);
}
