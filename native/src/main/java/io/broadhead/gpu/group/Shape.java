package io.broadhead.gpu.group;

import io.broadhead.expr.Aggregation;
import io.broadhead.expr.FunctionOptions;
import io.broadhead.expr.scalar.Words;
import io.broadhead.gpu.runtime.Argument;
import java.util.List;

/// A statistic of moments, as `shape_of` in `statistics/moments.h` takes it.
///
/// @param spent the degrees of freedom that it takes
public record Shape(Aggregation function, long spent, boolean fisher) implements Argument {
    /// In the order of `Shape` there.
    private static final List<Aggregation> FUNCTIONS =
            List.of(Aggregation.VARIANCE, Aggregation.STDDEV, Aggregation.SKEW, Aggregation.KURTOSIS);

    public static Shape of(Aggregation function, FunctionOptions options) {
        return switch (function) {
            case SKEW -> new Shape(function, options.flag("biased") ? 0 : 2, false);
            case KURTOSIS -> new Shape(function, options.flag("biased") ? 0 : 3, options.flag("fisher"));
            default -> new Shape(function, options.integer("ddof"), false);
        };
    }

    /// Whether it needs the third or the fourth powers.
    boolean isHigher() {
        return function == Aggregation.SKEW || function == Aggregation.KURTOSIS;
    }

    @Override
    public void writeTo(Words words) {
        words.word(FUNCTIONS.indexOf(function));
        words.word(spent);
        words.word(fisher ? 1 : 0);
    }
}
