// Writes columns, a thread to a row. Outputs.java lays out these buffers.

// Offsets in bytes.
struct OutputPlace {
    ulong values;
    ulong validity;
};

// An OutputPlace for each column follows it.
struct OutputShape {
    ulong rows;
};

struct Outputs {
    GLOBAL const OutputShape* shape;
    GLOBAL uchar* results;
    uint row;
};

#define OUTPUT_BUFFERS BUFFER(0, const OutputShape, shape), BUFFER(1, uchar, results)
#define DECLARE_OUTPUTS(name) const Outputs name = {shape, results, GRID_INDEX}

// The threads past the last row store nothing, but they take their part in each word of a bitmap.
FUNCTION bool has_row(Outputs out) { return out.row < out.shape->rows; }

FUNCTION void store_bit(Outputs out, GLOBAL uchar* bitmap, bool bit) {
    uint word = lanes_bits(bit && has_row(out), out.row % LANE_COUNT);
    if (out.row % LANE_COUNT == 0 && has_row(out)) {
        ((GLOBAL uint*)bitmap)[out.row / LANE_COUNT] = word;
    }
}

// A string's view, whose buffers are the heap's texts.
FUNCTION Cell view_of(Cell cell) {
    ulong rest = cell.high <= INLINE_BYTES ? text_word(cell, 4) : (cell.low << 32) | cell.text.buffer;
    return cell_of(cell.valid, (long)((text_word(cell, 0) << 32) | cell.high), (long)rest);
}

// Every thread must call it, with the same column and layout.
FUNCTION void store(Outputs out, int column, Layout layout, Cell cell) {
    GLOBAL const OutputPlace* place = (GLOBAL const OutputPlace*)(out.shape + 1) + column;
    GLOBAL uchar* values = out.results + place->values;
    store_bit(out, out.results + place->validity, cell.valid);
    if (layout == LAYOUT_BIT) {
        store_bit(out, values, cell.low != 0);
        return;
    }
    if (!has_row(out)) {
        return;
    }
    if (cell.is_text) {
        cell = view_of(cell);
    }
    switch (layout) {
        case LAYOUT_BYTE:
            values[out.row] = (uchar)cell.low;
            break;
        case LAYOUT_SHORT:
            ((GLOBAL ushort*)values)[out.row] = (ushort)cell.low;
            break;
        case LAYOUT_INT:
            ((GLOBAL uint*)values)[out.row] = (uint)cell.low;
            break;
        case LAYOUT_LONG:
            ((GLOBAL ulong*)values)[out.row] = cell.low;
            break;
        default:
            ((GLOBAL ulong*)values)[2 * out.row] = cell.low;
            ((GLOBAL ulong*)values)[2 * out.row + 1] = cell.high;
    }
}

// Copies a row as it is stored, so the output shares the input's dictionary or text.
FUNCTION void store_copy(Outputs out, int column, Layout layout, PRIVATE const Inputs& in, int source, uint row) {
    store(out, column, is_encoded(in, source) ? LAYOUT_INT : layout, load_stored(in, source, layout, row));
}

// Generated: whether a row meets the stage's conditions.
FUNCTION bool passes(PRIVATE const Inputs& in, uint row);

// Generated: stores a projection's columns, or a grouping's keys, as they are for a row that passes.
FUNCTION void store_columns(PRIVATE const Inputs& in, uint row, Outputs out);
