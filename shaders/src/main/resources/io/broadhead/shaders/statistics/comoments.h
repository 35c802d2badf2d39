// The covariance and correlation of pairs of floats.
#include "statistics/centre.h"

// The sums of the products of the deviations.
struct Comoments {
    uint count;
    bool has_nonfinite;
    Centre x;
    Centre y;
    f64 xx;
    f64 yy;
    f64 xy;
};

FUNCTION Comoments comoments_of(Cell x, Cell y) {
    f64 zero = real_of(0U);
    bool finite = java_isFinite(real_of(x)) && java_isFinite(real_of(y));
    Comoments sums = {
        x.valid && y.valid ? 1U : 0U, !finite, centre_at(real_of(x)), centre_at(real_of(y)), zero, zero, zero};
    return sums;
}

FUNCTION Comoments joined(Comoments a, Comoments b) {
    if (a.count == 0 || b.count == 0) {
        return a.count == 0 ? b : a;
    }
    f64 dx = distance_between(a.x, b.x);
    f64 dy = distance_between(a.y, b.y);
    f64 share = real_of(b.count) / real_of(a.count + b.count);
    f64 weight = share * real_of(a.count);
    Comoments both = {a.count + b.count,
                      a.has_nonfinite || b.has_nonfinite,
                      {a.x.origin, a.x.offset + dx * share},
                      {a.y.origin, a.y.offset + dy * share},
                      a.xx + b.xx + dx * weight * dx,
                      a.yy + b.yy + dy * weight * dy,
                      a.xy + b.xy + dx * weight * dy};
    return both;
}

// The correlation, or else the covariance that takes `spent` degrees of freedom. It fails as shape_of does.
FUNCTION Cell association_of(Comoments sums, bool correlates, long spent, GLOBAL atomic_word* failed) {
    if (sums.count <= spent || sums.has_nonfinite) {
        return cell_of(sums.count > spent, not_a_number());
    }
    fail_if(failed, is_near_overflow(sums.xx) || is_near_overflow(sums.yy));
    return cell_of(
        true, correlates ? Floats_correlation_DDD(sums.xx, sums.yy, sums.xy) : sums.xy / to_f64(sums.count - spent));
}
