package io.broadhead.engine.window;

import io.broadhead.expr.Interpolation;
import io.broadhead.expr.body.Floats;
import java.util.Arrays;

/// A quantile of each window of floats, in which NaN is the greatest.
///
/// One heap holds the values up to the quantile, greatest on top, and another the rest, least on top.
final class Quantiles implements Kernel {
    private final Operand column;
    private final long[] keys;
    private final double q;
    private final Interpolation interpolation;
    private final Heap lower;
    private final Heap upper;
    private int low;
    private int high;

    Quantiles(Operand column, double q, Interpolation interpolation) {
        this.column = column;
        this.keys = column.words();
        this.q = q;
        this.interpolation = interpolation;
        Arrays.setAll(keys, i -> Floats.flipNegative(Double.doubleToLongBits(Double.longBitsToDouble(keys[i]))));
        column.memory().reserve((long) Integer.BYTES * column.size());
        int[] places = new int[column.size()];
        this.lower = new Heap(places, column.memory());
        this.upper = new Heap(places, column.memory());
    }

    @Override
    public void fill(Cells cells) {
        for (int i = 0; i < cells.size; i++) {
            moveTo(cells.lows[i], cells.highs[i]);
            if (!cells.nulls[i]) {
                cells.setDouble(i, quantile(cells.counts[i]));
            }
        }
    }

    private void moveTo(int from, int to) {
        if (from >= high || from < low || to < high) {
            lower.clear();
            upper.clear();
            low = from;
            high = from;
        }
        for (; low < from; low++) {
            if (column.isValid(low)) {
                (lower.holds(low) ? lower : upper).remove(low);
            }
        }
        for (; high < to; high++) {
            if (column.isValid(high)) {
                boolean great = upper.size() > 0 && keys[high] >= upper.topKey();
                (great ? upper : lower).add(high, great ? keys[high] : ~keys[high]);
            }
        }
    }

    private double quantile(int count) {
        double place = q * (count - 1);
        int index = (int)
                switch (interpolation) {
                    case NEAREST -> Math.round(place);
                    case NEAREST_EVEN -> Math.rint(place);
                    case HIGHER -> Math.ceil(place);
                    case EQUIPROBABLE -> Math.max(0, Math.ceil(q * count) - 1);
                    case LOWER, MIDPOINT, LINEAR -> place;
                };
        while (lower.size() > index + 1) {
            lower.moveTopTo(upper);
        }
        while (lower.size() <= index) {
            upper.moveTopTo(lower);
        }
        double below = Double.longBitsToDouble(Floats.flipNegative(~lower.topKey()));
        double share = interpolation == Interpolation.LINEAR
                ? place - index
                : interpolation == Interpolation.MIDPOINT && place > index ? 0.5 : 0;
        if (share == 0) {
            return below;
        }
        double above = Double.longBitsToDouble(Floats.flipNegative(upper.topKey()));
        return below == above ? below : below * (1 - share) + above * share;
    }
}
