package io.broadhead.engine.device;

import io.broadhead.engine.column.Table;
import io.broadhead.engine.pipeline.Meter;
import io.broadhead.lazy.step.Step;
import java.util.List;

/// Neighbouring operators of a plan that run on one device, with the tables and files that they read.
public sealed interface Fragment {
    /// Clears the meters of its operations after an attempt that was given up.
    default void startAgain() {
        if (this instanceof Applied applied) {
            applied.meter.startAgain();
            applied.inputs.forEach(Fragment::startAgain);
        } else if (this instanceof Encoded encoded) {
            encoded.meter.startAgain();
        }
    }

    /// Adds to what a profile says of its last operation.
    default void note(String more) {
        if (this instanceof Applied applied) {
            applied.meter.note(more);
        }
    }

    record Given(Table table) implements Fragment {}

    /// A scan whose [pages are offered][EncodedScan#isOffered], for the device to decode.
    record Encoded(Step.Scan scan, Meter meter) implements Fragment {}

    /// A piece of such a scan that has been read.
    record Paged(EncodedScan.Rows rows, Meter meter) implements Fragment {}

    /// An operation on the rows of its inputs. A meter that is kept gets its rows and time.
    record Applied(Operation operation, List<Fragment> inputs, Meter meter) implements Fragment {}
}
