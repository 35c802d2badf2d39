// What the sums of deviations share.
#include "statistics/reals.h"
#include "terms.h"

// A mean, measured from one of its values so that lying far from zero costs it no digits.
struct Centre {
    f64 origin;
    f64 offset;
};

FUNCTION Centre centre_at(f64 value) {
    Centre centre = {value, real_of(0U)};
    return centre;
}

FUNCTION f64 distance_between(Centre from, Centre to) { return (to.origin - from.origin) + (to.offset - from.offset); }

// Whether a sum of powers is so large that an order of adding it up might overflow, where another would not.
FUNCTION bool is_near_overflow(f64 powers) { return !(powers < two_to(1000)); }
