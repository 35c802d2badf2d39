package io.broadhead.engine.window;

import io.broadhead.engine.reshape.Sampler;
import io.broadhead.engine.schedule.Context;
import io.broadhead.expr.Compound;
import io.broadhead.expr.FunctionOptions;
import io.broadhead.expr.WindowFunction;
import io.broadhead.lazy.step.Pick;
import java.util.OptionalDouble;

/// Gives the rows of each partition the indices of a sample as large as it is.
final class Draws implements Kernel {
    private final Compound.Window function;
    private final long[] populations;
    private final Context context;
    private int[] drawn = {};

    /// `populations` says from how many values each partition's sample is drawn, and is null where none is wanted.
    Draws(Compound.Window function, Operand populations, Context context) {
        this.function = function;
        this.populations = populations.words();
        this.context = context;
        for (int i = 0; populations.hasNulls() && i < populations.size(); i++) {
            this.populations[i] = populations.isValid(i) ? this.populations[i] : -1;
        }
    }

    @Override
    public void fill(Cells cells) {
        for (int i = 0; i < cells.size; i++) {
            int index = cells.first + i;
            cells.nulls[i] = populations[index] < 0;
            if (!cells.nulls[i]) {
                drawn = index == cells.starts[i] ? draw(cells.ends[i] - index, (int) populations[index]) : drawn;
                cells.words[i] = drawn[index - cells.starts[i]];
            }
        }
    }

    private int[] draw(int count, int population) {
        FunctionOptions options = function.options();
        boolean shuffles = function.function() == WindowFunction.SHUFFLE;
        Pick.Drawn sample = new Pick.Drawn(
                count,
                OptionalDouble.empty(),
                !shuffles && options.flag("with_replacement"),
                shuffles || options.flag("shuffle"),
                options.integer("seed"));
        return Sampler.draw(sample, population, context);
    }
}
