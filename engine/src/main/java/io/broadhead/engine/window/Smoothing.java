package io.broadhead.engine.window;

import io.broadhead.expr.Compound;
import io.broadhead.expr.FunctionOptions;
import io.broadhead.expr.WindowFunction;
import io.broadhead.expr.body.Floats;

/// The exponentially weighted mean or variance of each partition's f64 values so far.
///
/// It keeps only ratios, so that nothing grows with the rows: the mean, the weighted mean of squared deviations, and
/// the share of the squared total weight that pairs of different values have, by which the variance is corrected.
final class Smoothing implements Kernel {
    private final Operand column;
    private final WindowFunction function;
    private final double kept;
    private final double newWeight;
    private final boolean adjusts;
    private final boolean ignoresNulls;
    private final boolean biased;
    private final long minSamples;

    private long count;
    private double weight;
    private double mean;
    private double variance;
    private double pairs;

    Smoothing(Compound.Window head, Operand values) {
        FunctionOptions options = head.options();
        this.column = values;
        this.function = head.function();
        this.kept = 1 - options.number("alpha");
        this.adjusts = options.flag("adjust");
        this.newWeight = adjusts ? 1 : options.number("alpha");
        this.ignoresNulls = options.flag("ignore_nulls");
        this.biased = function == WindowFunction.EWM_MEAN || options.flag("bias");
        this.minSamples = options.integer("min_samples");
    }

    @Override
    public void fill(Cells cells) {
        column.read(cells.first, cells.size, cells.words);
        for (int i = 0; i < cells.size; i++) {
            int index = cells.first + i;
            if (index == cells.starts[i]) {
                count = 0;
                weight = 0;
            }
            if (column.isValid(index)) {
                add(Double.longBitsToDouble(cells.words[i]));
                cells.nulls[i] = count < minSamples || (!biased && pairs == 0);
                cells.setDouble(i, result());
            } else {
                weight *= ignoresNulls ? 1 : kept;
                cells.nulls[i] = true;
            }
        }
    }

    private void add(double value) {
        double older = weight * kept;
        double total = older + newWeight;
        count++;
        weight = adjusts ? total : 1;
        if (older == 0) {
            mean = value;
            variance = value * 0;
            pairs = 0;
            return;
        }
        double share = newWeight / total;
        if (function != WindowFunction.EWM_MEAN) {
            double rest = older / total;
            double distance = value - mean;
            variance = Double.isFinite(distance) ? rest * (variance + share * distance * distance) : Double.NaN;
            pairs = rest * (rest * pairs + 2 * share);
        }
        mean = share == 1 ? value : Floats.between(mean, value, share);
    }

    private double result() {
        if (function == WindowFunction.EWM_MEAN) {
            return mean;
        }
        double spread = Math.abs(biased ? variance : variance / pairs);
        return function == WindowFunction.EWM_STD ? Math.sqrt(spread) : spread;
    }
}
