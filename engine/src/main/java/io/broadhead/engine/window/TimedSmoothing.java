package io.broadhead.engine.window;

import io.broadhead.expr.body.Floats;
import io.broadhead.expr.body.Wide;
import io.broadhead.expr.time.Interval;
import io.broadhead.expr.time.TimeStep;

/// The mean of each partition's f64 values so far, in which the past loses half its weight in a fixed time.
final class TimedSmoothing implements Kernel {
    private final Operand column;
    private final long[] times;
    private final double rate;
    private boolean started;
    private long latest;
    private double mean;

    /// The times ascend within each partition.
    TimedSmoothing(Operand values, Operand times, Interval halfLife) {
        this.column = values;
        this.times = times.words();
        this.rate = -StrictMath.log(2) / (double) TimeStep.elapsed(times.type(), halfLife);
    }

    @Override
    public void fill(Cells cells) {
        column.read(cells.first, cells.size, cells.words);
        for (int i = 0; i < cells.size; i++) {
            int index = cells.first + i;
            started &= index != cells.starts[i];
            cells.nulls[i] = !column.isValid(index);
            if (!cells.nulls[i]) {
                double value = Double.longBitsToDouble(cells.words[i]);
                double share = started ? -StrictMath.expm1(rate * Wide.toDouble(times[index] - latest, 0)) : 1;
                mean = share == 1 ? value : Floats.between(mean, value, share);
                started = true;
                latest = times[index];
                cells.setDouble(i, mean);
            }
        }
    }
}
