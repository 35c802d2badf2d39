// Reads the rows of one piece of a table. Inputs.java fills these buffers.
//
// Generated code defines COLUMN_COUNT, COLUMN_BUFFERS (the parameters of the columns that are bound on their own) and
// COLUMN_POINTERS (the buffer that holds each column).
#define ABSENT 0xFFFFFFFFFFFFFFFFUL
#define INLINE_BYTES 12

// Offsets are in bytes.
struct ColumnPlace {
    ulong values;          // In the column's buffer.
    ulong first_value;     // The index there of the piece's first row.
    ulong validity;        // In `copies`, or ABSENT if no row is null.
    ulong first_validity;  // The index there of the piece's first row.
    ulong entries;         // The dictionary's values in `heap`, or ABSENT if the rows are not codes.
    ulong first_text;      // The index among the heap's texts of the buffer that views call 0.
};

// A ColumnPlace for each column follows it, and then a word for each of the query's literals.
struct Arguments {
    ulong rows;
    ulong first_row;  // In the whole table.
    ulong texts;      // In `heap`: the offset there of each buffer of text.
};

struct Inputs {
    GLOBAL const Arguments* arguments;
    GLOBAL const uchar* heap;
    GLOBAL const uchar* copies;
    GLOBAL atomic_word* failed;
    GLOBAL const uchar* columns[COLUMN_COUNT + 1];
};

// A kernel's own buffers are numbered below 5.
#define INPUT_BUFFERS                                                                                      \
    , BUFFER(5, const Arguments, arguments), BUFFER(6, const uchar, heap), BUFFER(7, const uchar, copies), \
        BUFFER(8, atomic_word, failed) COLUMN_BUFFERS
#define DECLARE_INPUTS(name) const Inputs name = {arguments, heap, copies, failed, {COLUMN_POINTERS copies}}

FUNCTION uint row_count(PRIVATE const Inputs& in) { return (uint)in.arguments->rows; }

FUNCTION GLOBAL const ColumnPlace* place_of(PRIVATE const Inputs& in, int column) {
    return (GLOBAL const ColumnPlace*)(in.arguments + 1) + column;
}

FUNCTION ulong literal(PRIVATE const Inputs& in, int index) {
    return ((GLOBAL const ulong*)place_of(in, COLUMN_COUNT))[index];
}

// The query's literal strings come first among the heap's texts.
FUNCTION byte_array heap_text(PRIVATE const Inputs& in, ulong index) {
    byte_array text = {in.heap + ((GLOBAL const ulong*)(in.heap + in.arguments->texts))[index], (uint)index};
    return text;
}

FUNCTION void fail_if(PRIVATE const Inputs& in, bool condition) {
    if (condition) {
        ATOMIC_STORE(in.failed, 1U);
    }
}

// An element's bits, extended with zeros.
FUNCTION Cell element(GLOBAL const uchar* values, Layout layout, ulong index) {
    switch (layout) {
        case LAYOUT_BIT:
            return cell_of(true, (long)((values[index / 8] >> (index % 8)) & 1));
        case LAYOUT_BYTE:
            return cell_of(true, (long)values[index]);
        case LAYOUT_SHORT:
            return cell_of(true, (long)((GLOBAL const ushort*)values)[index]);
        case LAYOUT_INT:
            return cell_of(true, (long)((GLOBAL const uint*)values)[index]);
        case LAYOUT_LONG:
            return cell_of(true, ((GLOBAL const long*)values)[index]);
        default:
            return cell_of(true, ((GLOBAL const long*)values)[2 * index], ((GLOBAL const long*)values)[2 * index + 1]);
    }
}

FUNCTION bool is_encoded(PRIVATE const Inputs& in, int column) { return place_of(in, column)->entries != ABSENT; }

FUNCTION bool is_valid(PRIVATE const Inputs& in, int column, uint row) {
    GLOBAL const ColumnPlace* place = place_of(in, column);
    return place->validity == ABSENT ||
           element(in.copies + place->validity, LAYOUT_BIT, place->first_validity + row).low != 0;
}

// The bits that the column holds for a row, which may be a code or a view.
FUNCTION Cell load_stored(PRIVATE const Inputs& in, int column, Layout layout, uint row) {
    GLOBAL const ColumnPlace* place = place_of(in, column);
    if (!is_valid(in, column, row)) {
        return null_cell();
    }
    return element(in.columns[column] + place->values, is_encoded(in, column) ? LAYOUT_INT : layout,
                   place->first_value + row);
}

// A row's value. What lies in a null's slot is never followed.
FUNCTION Cell load(PRIVATE const Inputs& in, int column, Layout layout, uint row) {
    GLOBAL const ColumnPlace* place = place_of(in, column);
    if (!is_valid(in, column, row)) {
        return null_cell();
    }
    GLOBAL const uchar* values = in.columns[column] + place->values;
    ulong index = place->first_value + row;
    if (is_encoded(in, column)) {
        index = element(values, LAYOUT_INT, index).low;
        values = in.heap + place->entries;
    }
    Cell cell = element(values, layout, index);
    if (layout != LAYOUT_VIEW) {
        return cell;
    }
    int length = (int)cell.low;
    if (length <= INLINE_BYTES) {
        byte_array inside = {values + 16 * index + 4, 0};
        return cell_of(true, inside, 0, length);
    }
    return cell_of(true, heap_text(in, place->first_text + (uint)cell.high), (int)(cell.high >> 32), length);
}
