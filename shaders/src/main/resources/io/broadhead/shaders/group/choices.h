// The states that choose one of a group's rows, whose value is computed again at the end. Their word is a claim: the
// complement of the row's number, so that zero is NO_ROW's and the first row's is the greatest.
#include "group/merits.h"
#include "group/state.h"

// Generated: the value of the term of that number.
FUNCTION Cell term_at(GLOBAL const Inputs& in, uint term, uint row);

FUNCTION Cell chosen(GLOBAL const Inputs& in, uint term, uint row) {
    return row == NO_ROW ? null_cell() : term_at(in, term, row);
}

template <bool LAST>
struct End {
    uint word;
};

template <bool LAST>
FUNCTION End<LAST> end_at(uint row, bool counts) {
    End<LAST> end = {counts ? ~row : 0U};
    return end;
}

template <bool LAST>
FUNCTION End<LAST> joined(End<LAST> a, End<LAST> b) {
    return (LAST ? a.word - 1 < b.word - 1 : a.word > b.word) ? a : b;
}

// The first of the best values. Being one word, it serves atomics and values of any width.
template <uint TERM, Merits MERITS, bool GREATEST>
struct Best {
    uint word;
};

template <uint TERM, Merits MERITS, bool GREATEST>
FUNCTION Best<TERM, MERITS, GREATEST> best_at(uint row, Cell value) {
    Best<TERM, MERITS, GREATEST> best = {value.valid ? ~row : 0U};
    return best;
}

template <uint TERM, Merits MERITS, bool GREATEST>
FUNCTION Best<TERM, MERITS, GREATEST> merged(GLOBAL const Inputs& in, Best<TERM, MERITS, GREATEST> a,
                                             Best<TERM, MERITS, GREATEST> b) {
    Best<TERM, MERITS, GREATEST> earlier = a.word > b.word ? a : b;
    Best<TERM, MERITS, GREATEST> later = a.word > b.word ? b : a;
    return later.word != 0 &&
                   is_better(term_at(in, TERM, ~later.word), term_at(in, TERM, ~earlier.word), MERITS, GREATEST)
               ? later
               : earlier;
}

// The same with the value's merit beside it, so that no row is read twice.
struct Ranked {
    ulong merit;
    uint word;
};

FUNCTION Ranked ranked_at(uint row, Cell value, Merits merits, bool greatest) {
    Ranked ranked = {value.valid ? merit_of(value, merits, greatest) : 0, value.valid ? ~row : 0U};
    return ranked;
}

FUNCTION Ranked joined(Ranked a, Ranked b) {
    return a.merit > b.merit || (a.merit == b.merit && a.word > b.word) ? a : b;
}

// The value of a group's only row.
FUNCTION Cell only(Cell first, uint rows, bool allows_none, GLOBAL atomic_word* failed) {
    fail_if(failed, rows > 1 || (rows == 0 && !allows_none));
    return first;
}
