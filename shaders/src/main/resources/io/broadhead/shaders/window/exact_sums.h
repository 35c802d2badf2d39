// The sums and means of integers and decimals.
#include "terms.h"
#include "window/numbers.h"

// In the order of Folds.Total.
enum Total { TOTAL_WRAPPED, TOTAL_SIGNED, TOTAL_UNSIGNED, TOTAL_DECIMAL, TOTAL_MEAN };

// 10^38, which no decimal reaches.
#define DECIMAL_LIMIT_LOW 0x098A224000000000L
#define DECIMAL_LIMIT_HIGH 0x4B3B4CA85A86C47AL

struct Fold {
    Numbers values;
    ulong total;
    f64 unit;  // What a decimal counts 1 as.
};

// One signed number, which no sum can overflow.
struct State {
    ulong low;
    ulong middle;
    ulong top;
};
static_assert(sizeof(State) == 24, "Folds.java has the size");

FUNCTION State empty_state() {
    State state = {0, 0, 0};
    return state;
}

FUNCTION State state_at(GLOBAL const Fold& fold, uint position) {
    Cell value = number_at(fold.values, position);
    State state = {value.low, value.high, (ulong)((long)value.high >> 63)};
    return state;
}

FUNCTION State joined(GLOBAL const Fold&, State a, State b) {
    ulong low = a.low + b.low;
    ulong partial = a.middle + b.middle;
    ulong middle = partial + (low < a.low ? 1 : 0);
    State state = {low, middle, a.top + b.top + (partial < a.middle || middle < partial ? 1 : 0)};
    return state;
}

FUNCTION bool fits(Total total, long low, long high) {
    if (total != TOTAL_DECIMAL) {
        return high == (total == TOTAL_SIGNED ? low >> 63 : 0);
    }
    return Wide_less_JJJJ(low, high, DECIMAL_LIMIT_LOW, DECIMAL_LIMIT_HIGH) &&
           Wide_less_JJJJ(-DECIMAL_LIMIT_LOW, ~DECIMAL_LIMIT_HIGH, low, high);
}

FUNCTION Cell result_of(GLOBAL const Fold& fold, State state, uint samples, GLOBAL atomic_word* failed) {
    long low = (long)state.low;
    long middle = (long)state.middle;
    bool has_two_words = (long)state.top == middle >> 63;
    if (fold.total == TOTAL_MEAN) {
        f64 sum =
            has_two_words ? Wide_toDouble_JJ(low, middle) : Wide_toDouble_JJ(middle, (long)state.top) * two_to(64);
        return cell_of(true, sum / (real_of(samples) * fold.unit));
    }
    fail_if(failed, fold.total != TOTAL_WRAPPED && !(has_two_words && fits((Total)fold.total, low, middle)));
    return cell_of(true, low, middle);
}

#include "window/fold.h"
