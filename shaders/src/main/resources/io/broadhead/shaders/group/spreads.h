// The moments and comoments as states.
#include "group/state.h"
#include "statistics/comoments.h"
#include "statistics/moments.h"

template <bool HIGHER>
struct Spread {
    Moments moments;
};

template <bool HIGHER>
FUNCTION Spread<HIGHER> spread_of(Cell value) {
    Spread<HIGHER> spread = {moments_of(value)};
    return spread;
}

template <bool HIGHER>
FUNCTION Spread<HIGHER> joined(Spread<HIGHER> a, Spread<HIGHER> b) {
    a.moments = joined(a.moments, b.moments, HIGHER);
    return a;
}
