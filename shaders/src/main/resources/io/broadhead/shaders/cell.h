// One value of any type, as it passes between columns and generated code.
enum Layout { LAYOUT_BIT, LAYOUT_BYTE, LAYOUT_SHORT, LAYOUT_INT, LAYOUT_LONG, LAYOUT_WIDE, LAYOUT_VIEW };

// The bits above those that a value of this layout has.
FUNCTION uint unused_bits(Layout layout) {
    return layout == LAYOUT_BYTE ? 56 : layout == LAYOUT_SHORT ? 48 : layout == LAYOUT_INT ? 32 : 0;
}

// A number's bits are in `low` and `high`. A string is `high` bytes of `text`, from `low` on. A null holds zeros.
struct Cell {
    bool valid;
    bool is_text;
    ulong low;
    ulong high;
    byte_array text;
};

FUNCTION Cell cell_of(bool valid, long low, long high) {
    Cell cell = {valid, false, valid ? (ulong)low : 0, valid ? (ulong)high : 0, {nullptr, 0}};
    return cell;
}

FUNCTION Cell cell_of(bool valid, long value) { return cell_of(valid, value, 0L); }
FUNCTION Cell cell_of(bool valid, bool value) { return cell_of(valid, value ? 1L : 0L); }
FUNCTION Cell cell_of(bool valid, f32 value) { return cell_of(valid, (long)bits_of(value)); }
FUNCTION Cell cell_of(bool valid, f64 value) { return cell_of(valid, (long)bits_of(value)); }
FUNCTION Cell null_cell() { return cell_of(false, 0L); }

FUNCTION Cell cell_of(bool valid, byte_array text, int offset, int length) {
    Cell cell = {valid, true, valid ? (ulong)offset : 0, valid ? (ulong)length : 0, text};
    return cell;
}

// Up to 8 bytes of a string from `start` on, least significant first, with zeros past its end.
FUNCTION ulong text_word(Cell cell, ulong start) {
    ulong word = 0;
    for (uint i = 0; i < 8 && start + i < cell.high; i++) {
        word |= (ulong)cell.text.data[cell.low + start + i] << (8 * i);
    }
    return word;
}
