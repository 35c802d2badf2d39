// The covariance and correlation of two columns of floats, which are null at the same positions.
#include "window/centre.h"

struct Fold {
    Numbers x;
    Numbers y;
    ulong correlates;
    long spent;  // The degrees of freedom that it takes.
};

// The sums of the products of the deviations.
struct State {
    uint count;
    bool has_nonfinite;
    Centre x;
    Centre y;
    f64 xx;
    f64 yy;
    f64 xy;
};
static_assert(sizeof(State) == 64, "Folds.java has the size");

FUNCTION State state_of(Cell x, Cell y) {
    f64 zero = real_of(0U);
    bool finite = java_isFinite(real_of(x)) && java_isFinite(real_of(y));
    State state = {x.valid ? 1U : 0U, !finite, centre_at(real_of(x)), centre_at(real_of(y)), zero, zero, zero};
    return state;
}

FUNCTION State empty_state() { return state_of(null_cell(), null_cell()); }

FUNCTION State state_at(GLOBAL const Fold& fold, uint position) {
    return state_of(number_at(fold.x, position), number_at(fold.y, position));
}

FUNCTION State joined(GLOBAL const Fold&, State a, State b) {
    if (a.count == 0 || b.count == 0) {
        return a.count == 0 ? b : a;
    }
    f64 dx = distance_between(a.x, b.x);
    f64 dy = distance_between(a.y, b.y);
    f64 share = real_of(b.count) / real_of(a.count + b.count);
    f64 weight = share * real_of(a.count);
    State state = {a.count + b.count,
                   a.has_nonfinite || b.has_nonfinite,
                   {a.x.origin, a.x.offset + dx * share},
                   {a.y.origin, a.y.offset + dy * share},
                   a.xx + b.xx + dx * weight * dx,
                   a.yy + b.yy + dy * weight * dy,
                   a.xy + b.xy + dx * weight * dy};
    return state;
}

FUNCTION Cell result_of(GLOBAL const Fold& fold, State state, uint samples, GLOBAL atomic_word* failed) {
    if (samples <= fold.spent || state.has_nonfinite) {
        return cell_of(samples > fold.spent, not_a_number());
    }
    fail_if(failed, is_near_overflow(state.xx) || is_near_overflow(state.yy));
    return cell_of(true, fold.correlates != 0 ? Floats_correlation_DDD(state.xx, state.yy, state.xy)
                                              : state.xy / to_f64(samples - fold.spent));
}

#include "window/fold.h"
