// Decodes all the pages of a column at once, a thread to a row. A value that is damaged sets the failure flag, and
// leaves zeros.
#include "parquet/forms.h"

// A bit for each row that has a value, and for each word of them how many are set before it. Null if all have one.
struct Levels {
    GLOBAL uint* present;
    GLOBAL uint* before;
};

// It leaves the counts of `before` to be summed.
KERNEL(read_levels, Pages pages; Levels levels;) {
    if (lanes_are_past(GRID_INDEX, (uint)in.pages.rows)) {
        return;
    }
    Place place = place_of(GRID_INDEX, (uint)in.pages.rows);
    GLOBAL const Page& page = page_of(in.pages, readable_row(place));
    uint level = (uint)(readable_row(place) - page.first_row + page.rows_before);
    bool present = page.levels.count == 0 || number_at(page, page.levels, level) != 0;
    uint word = lanes_bits(present && place.live, place.row % LANE_COUNT);
    if (place.row % LANE_COUNT == 0) {
        in.levels.present[place.row / LANE_COUNT] = word;
        in.levels.before[place.row / LANE_COUNT] = (uint)count_bits32(word);
    }
}

FUNCTION uint values_before(GLOBAL const Levels& levels, uint row) {
    if (levels.present == nullptr) {
        return row;
    }
    uint earlier = levels.present[row / LANE_COUNT] & ((1U << (row % LANE_COUNT)) - 1);
    return levels.before[row / LANE_COUNT] + (uint)count_bits32(earlier);
}

FUNCTION bool has_value(GLOBAL const Levels& levels, Place place) {
    return place.live && (levels.present == nullptr || bit_at((GLOBAL const uchar*)levels.present, place.row));
}

// Which of its page's values a row has.
FUNCTION uint index_in(GLOBAL const Page& page, GLOBAL const Levels& levels, uint row) {
    return (uint)page.values_before + values_before(levels, row) - values_before(levels, (uint)page.first_row);
}

// A value's place among all the column's entries. A page that has no dictionary gives an entry for each value.
FUNCTION Cell code_at(GLOBAL const Page& page, uint index) {
    if (page.encoding != ENCODING_CODES) {
        return cell_of(true, (long)(page.place + index));
    }
    ulong code = number_at(page, page.runs, index);
    return cell_of(code < page.entries, (long)(page.place + code));
}

KERNEL(read_codes, Pages pages; Levels levels; NewColumn to; GLOBAL atomic_word * failure;) {
    if (lanes_are_past(GRID_INDEX, (uint)in.pages.rows)) {
        return;
    }
    Place place = place_of(GRID_INDEX, (uint)in.pages.rows);
    Cell cell = null_cell();
    if (has_value(in.levels, place)) {
        GLOBAL const Page& page = page_of(in.pages, place.row);
        cell = code_at(page, index_in(page, in.levels, place.row));
        fail_if(in.failure, !cell.valid);
    }
    store(in.to, LAYOUT_INT, place, cell);
}

// What the column's type allows of a number, as two words each, and its unit if it is a timestamp.
struct Target {
    long least_low;
    long least_high;
    long greatest_low;
    long greatest_high;
    long per_second;
};

// Text that kernels write, and its index among the column's.
struct NewText {
    GLOBAL uchar* bytes;
    ulong text;
};

// What was worked out for the pages whose values cannot be read one by one. A page's part starts at its `place`.
struct Prepared {
    Column entries;
    GLOBAL const uint* lows;  // The running sums of deltas.h.
    GLOBAL const uint* highs;
    GLOBAL const uint* offsets;  // Of the strings that have only their lengths as differences.
    GLOBAL const uint* rebuilt_offsets;
    NewText rebuilt;
    NewText joined;  // Room for each row's bytes, if they are a binary and come in streams.
};

FUNCTION ulong sum_at(GLOBAL const Prepared& prepared, ulong index) {
    return (prepared.highs == nullptr ? 0 : (ulong)prepared.highs[index] << 32) | prepared.lows[index];
}

FUNCTION Span sized_span(GLOBAL const Page& page, uint index) {
    GLOBAL const Run& run = run_of(page, page.runs, index);
    ulong offset = run.offset;
    ulong length = 0;
    for (uint passed = run.first; passed <= index; passed++) {
        offset += length + 4;
        length = bits_from(page.buffer, 8 * (page.start + offset - 4), 32);
    }
    return span_of(page, offset, length);
}

FUNCTION Span new_span(GLOBAL const NewText& text, uint offset, uint length) {
    Span span = {true, {text.bytes, (uint)text.text}, offset, length, 1};
    return span;
}

FUNCTION Span split_span(GLOBAL const Page& page, GLOBAL const NewText& joined, uint index, uint row) {
    uint width = (uint)page.width;
    Span split = {true, {page.buffer, (uint)page.text}, (uint)page.start + index, width, (uint)page.values};
    if (page.form != FORM_BINARY) {
        return split;
    }
    for (uint i = 0; i < width; i++) {
        joined.bytes[row * width + i] = page.buffer[split.offset + i * split.stride];
    }
    return new_span(joined, row * width, width);
}

FUNCTION Span span_at(GLOBAL const Page& page, GLOBAL const Prepared& prepared, uint index, uint row) {
    switch ((Encoding)page.encoding) {
        case ENCODING_SIZED:
            return sized_span(page, index);
        case ENCODING_SPLIT:
            return split_span(page, prepared.joined, index, row);
        case ENCODING_DELTA_LENGTHS:
            return span_by_offsets(page, prepared.offsets, page.place, index);
        case ENCODING_DELTA_PREFIXES: {
            GLOBAL const uint* offset = prepared.rebuilt_offsets + page.place + index;
            return new_span(prepared.rebuilt, offset[0], offset[1] - offset[0]);
        }
        default:
            return span_of(page, index * page.width, page.width);
    }
}

FUNCTION Cell value_at(GLOBAL const Page& page, GLOBAL const Prepared& prepared, GLOBAL const Target& target,
                       uint index, uint row) {
    Cell cell;
    switch ((Encoding)page.encoding) {
        case ENCODING_NUMBERS:
            return cell_of(true, (long)number_at(page, page.runs, index));
        case ENCODING_CODES:
            cell = code_at(page, index);
            return cell.valid ? load_stored(prepared.entries, layout_of(prepared.entries), (uint)cell.low)
                              : null_cell();
        case ENCODING_DELTAS: {
            ulong sum = sum_at(prepared, page.place + index + 1) - sum_at(prepared, page.place);
            cell = integer_cell(true, page.width == 4 ? (long)(int)sum : (long)sum);
            break;
        }
        default:
            cell = converted(page, span_at(page, prepared, index, row), target.per_second);
    }
    bool outside = Wide_less_JJJJ((long)cell.low, (long)cell.high, target.least_low, target.least_high) ||
                   Wide_less_JJJJ(target.greatest_low, target.greatest_high, (long)cell.low, (long)cell.high);
    if (outside) {
        return null_cell();
    }
    return cell;
}

KERNEL(read_values, Pages pages; Levels levels; Prepared prepared; Target target; NewColumn to;
       GLOBAL atomic_word * failure;) {
    if (lanes_are_past(GRID_INDEX, (uint)in.pages.rows)) {
        return;
    }
    Place place = place_of(GRID_INDEX, (uint)in.pages.rows);
    Cell cell = null_cell();
    if (has_value(in.levels, place)) {
        GLOBAL const Page& page = page_of(in.pages, place.row);
        cell = value_at(page, in.prepared, in.target, index_in(page, in.levels, place.row), place.row);
        fail_if(in.failure, !cell.valid);
    }
    store(in.to, place, cell);
}
