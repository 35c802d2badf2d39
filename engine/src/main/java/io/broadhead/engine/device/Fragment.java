package io.broadhead.engine.device;

import io.broadhead.engine.column.Table;
import io.broadhead.engine.pipeline.Meter;
import java.util.List;

/// Neighbouring operators of a plan that run on one device, with the tables that they read.
public sealed interface Fragment {
    record Given(Table table) implements Fragment {}

    /// An operation on the rows of its inputs. A meter that is kept gets its rows and time.
    record Applied(Operation operation, List<Fragment> inputs, Meter meter) implements Fragment {}
}
