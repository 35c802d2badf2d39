package io.broadhead.property.run;

import io.broadhead.DataFrame;
import io.broadhead.Device;
import io.broadhead.LazyFrame;
import io.broadhead.Series;
import io.broadhead.expr.Expr;
import io.broadhead.property.generate.Probes;
import java.util.List;

/// Asks the planner where an expression can run.
public final class Devices {
    private static final LazyFrame NO_ROWS = DataFrame.of(Probes.COLUMNS.names().stream()
                    .map(name -> Series.of(name, Probes.COLUMNS.dtype(name), List.of()))
                    .toArray(Series[]::new))
            .lazy();

    private Devices() {}

    /// The expression is over [Probes#COLUMNS].
    public static boolean runOnGpus(Expr expr) {
        return !NO_ROWS.select(expr.alias("result")).kernelSources(Device.METAL).isEmpty();
    }
}
