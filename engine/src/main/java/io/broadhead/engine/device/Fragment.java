package io.broadhead.engine.device;

import io.broadhead.engine.column.Table;
import io.broadhead.engine.pipeline.Meter;
import io.broadhead.lazy.step.Step;
import java.util.List;

/// Neighbouring operators of a plan that run on one device, with the tables and files that they read.
public sealed interface Fragment {
    record Given(Table table) implements Fragment {}

    /// A scan whose [pages are offered][EncodedScan#isOffered], for the device to decode.
    record Encoded(Step.Scan scan, Meter meter) implements Fragment {}

    /// An operation on the rows of its inputs. A meter that is kept gets its rows and time.
    record Applied(Operation operation, List<Fragment> inputs, Meter meter) implements Fragment {}
}
