// The states of aggregates, as the engine's AggregatePlan lays them out. One thread owns each, so none needs an atomic.
// Generated code defines KEY_COUNT, WORD_COUNT and EXTREME_COUNT.
struct State {
    uint first_row;
    long words[WORD_COUNT];
    Cell extremes[EXTREME_COUNT + 1];
};

FUNCTION void fold_count(PRIVATE long* state, long operand) { *state += operand; }

// The total is state[0] + state[1] * 2^64, with both signed.
FUNCTION void fold_sum(PRIVATE long* state, long operand) {
    state[1] += Integers_addOverflows_JJ(state[0], operand) ? (operand >> 63) | 1 : 0;
    state[0] = java_add(state[0], operand);
}

FUNCTION void fold_float_sum(PRIVATE long* state, f64 operand) {
    *state = (long)bits_of(f64_of_bits((ulong)*state) + operand);
}

FUNCTION void fold_max(PRIVATE long* state, long operand) { *state = java_max(*state, operand); }

// The order of strings and of long decimals.
FUNCTION bool is_less(Cell a, Cell b) {
    return a.is_text ? Strings_less_AIIAII(a.text, (int)a.low, (int)a.high, b.text, (int)b.low, (int)b.high)
                     : Wide_less_JJJJ((long)a.low, (long)a.high, (long)b.low, (long)b.high);
}

FUNCTION void fold_extreme(PRIVATE Cell* kept, bool greatest, Cell operand) {
    if (operand.valid && (!kept->valid || (greatest ? is_less(*kept, operand) : is_less(operand, *kept)))) {
        *kept = operand;
    }
}

// Generated: sets the words to their initial values, folds a row that passes into them, and stores the extremes.
FUNCTION void start_words(PRIVATE State& state);
FUNCTION void fold_values(GLOBAL const Inputs& in, uint row, PRIVATE State& state);
FUNCTION void store_extremes(PRIVATE const State& state, GLOBAL const NewColumn* out, Place place);

FUNCTION State empty_state() {
    State state;
    state.first_row = 0xFFFFFFFFU;
    start_words(state);
    for (int i = 0; i <= EXTREME_COUNT; i++) {
        state.extremes[i] = null_cell();
    }
    return state;
}

FUNCTION void fold_row(GLOBAL const Inputs& in, uint row, PRIVATE State& state) {
    state.first_row = row < state.first_row ? row : state.first_row;
    fold_values(in, row, state);
}

// Stores the columns that follow the keys.
FUNCTION void store_state(PRIVATE const State& state, GLOBAL const NewColumn* out, Place place) {
    store(out[KEY_COUNT], LAYOUT_LONG, place, cell_of(true, (long)state.first_row));
    for (int i = 0; i < WORD_COUNT; i++) {
        store(out[KEY_COUNT + 1 + i], LAYOUT_LONG, place, cell_of(true, state.words[i]));
    }
    store_extremes(state, out, place);
}
