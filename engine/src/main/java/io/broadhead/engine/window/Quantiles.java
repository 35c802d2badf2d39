package io.broadhead.engine.window;

import io.broadhead.engine.aggregate.holistic.Quantile;
import io.broadhead.expr.body.Floats;
import java.util.Arrays;

/// A quantile of each window of floats, in which NaN is the greatest unless it is skipped.
///
/// One heap holds the values up to the quantile, greatest on top, and another the rest, least on top.
final class Quantiles implements Kernel {
    private static final long NAN = key(Double.NaN);

    private final Operand column;
    private final long[] keys;
    private final Quantile quantile;
    private final boolean skipsNans;
    private final Heap lower;
    private final Heap upper;
    private int low;
    private int high;

    Quantiles(Operand column, Quantile quantile, boolean skipsNans) {
        this.column = column;
        this.keys = column.words();
        this.quantile = quantile;
        this.skipsNans = skipsNans;
        Arrays.setAll(keys, i -> key(Double.longBitsToDouble(keys[i])));
        column.memory().reserve((long) Integer.BYTES * column.size());
        int[] places = new int[column.size()];
        this.lower = new Heap(places, column.memory());
        this.upper = new Heap(places, column.memory());
    }

    @Override
    public void fill(Cells cells) {
        for (int i = 0; i < cells.size; i++) {
            moveTo(cells.lows[i], cells.highs[i]);
            int count = lower.size() + upper.size();
            cells.nulls[i] |= count == 0;
            if (!cells.nulls[i]) {
                cells.setDouble(i, quantile(count));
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
            if (counts(low)) {
                (lower.holds(low) ? lower : upper).remove(low);
            }
        }
        for (; high < to; high++) {
            if (counts(high)) {
                boolean great = upper.size() > 0 && keys[high] >= upper.topKey();
                (great ? upper : lower).add(high, great ? keys[high] : ~keys[high]);
            }
        }
    }

    private boolean counts(int index) {
        return column.isValid(index) && !(skipsNans && keys[index] == NAN);
    }

    private double quantile(int count) {
        double position = quantile.position(count);
        int index = (int) position;
        while (lower.size() > index + 1) {
            lower.moveTopTo(upper);
        }
        while (lower.size() <= index) {
            upper.moveTopTo(lower);
        }
        double below = value(~lower.topKey());
        return position == index ? below : Floats.between(below, value(upper.topKey()), position - index);
    }

    private static long key(double value) {
        return Floats.flipNegative(Double.doubleToLongBits(value));
    }

    private static double value(long key) {
        return Double.longBitsToDouble(Floats.flipNegative(key));
    }
}
