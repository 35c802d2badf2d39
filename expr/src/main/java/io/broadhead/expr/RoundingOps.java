package io.broadhead.expr;

import org.jspecify.annotations.Nullable;

/// Rounding. The type stays, so an integer is still an integer and a decimal keeps its scale. A result that the type
/// cannot hold raises.
///
/// @param <T> `Expr` or `Series`
public interface RoundingOps<T> extends Pipeable<T> {
    /// The whole number at or below: `-1.5` gives `-2.0`.
    default T floor() {
        return call("floor");
    }

    /// The whole number at or above: `-1.5` gives `-1.0`.
    default T ceil() {
        return call("ceil");
    }

    /// The whole part: `-1.5` gives `-1.0`.
    default T trunc() {
        return call("trunc");
    }

    /// The nearest whole number, with halves to even: `2.5` gives `2.0`.
    default T round() {
        return call("round_half_to_even");
    }

    /// Keeps so many digits after the point, with halves to even: `round(-2)` of `1250` is `1200`.
    default T round(int decimals) {
        return round(decimals, RoundMode.HALF_TO_EVEN);
    }

    /// Keeps so many digits after the point, which may differ from row to row: `round(1, RoundMode.UP)` of `0.21` is
    /// `0.3`.
    default T round(@Nullable Object decimals, RoundMode mode) {
        return call(new Compound.Call("round_binary").with("round_mode", mode), decimals);
    }

    /// The nearest whole number, with halves away from zero: `2.5` gives `3.0`.
    default T roundHalfAwayFromZero() {
        return call("round");
    }

    /// Keeps so many significant figures, with halves away from zero: `roundSigFigs(2)` of `1250` is `1300`.
    default T roundSigFigs(int figures) {
        return roundSigFigs(figures, RoundMode.HALF_TOWARDS_INFINITY);
    }

    /// Keeps so many significant figures, at least one.
    default T roundSigFigs(@Nullable Object figures, RoundMode mode) {
        return call(new Compound.Call("round_sig_figs").with("round_mode", mode), figures);
    }

    /// The nearest multiple of a positive number, with halves to the even multiple: `roundToMultiple(0.05)` of the
    /// decimal `1.22` is `1.20`. The two meet in one type, as the operands of `add` do.
    default T roundToMultiple(@Nullable Object multiple) {
        return roundToMultiple(multiple, RoundMode.HALF_TO_EVEN);
    }

    /// A multiple of a positive number: `roundToMultiple(12, RoundMode.UP)` of `13` is `24`.
    default T roundToMultiple(@Nullable Object multiple, RoundMode mode) {
        return call(new Compound.Call("round_to_multiple").with("round_mode", mode), multiple);
    }

    /// A decimal of another scale, with halves to even: `rescale(1)` of `2.25` is `2.2`. Unlike a cast, it may round.
    default T rescale(int scale) {
        return rescale(scale, RoundMode.HALF_TO_EVEN);
    }

    /// A decimal of another scale. A decimal(10, 4) rescaled to 2 is a decimal(9, 2), which has room for a carry.
    default T rescale(int scale, RoundMode mode) {
        return call(new Compound.Call("rescale").with("scale", scale).with("round_mode", mode));
    }
}
