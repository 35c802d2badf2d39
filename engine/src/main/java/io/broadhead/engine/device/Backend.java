package io.broadhead.engine.device;

import io.broadhead.engine.column.Table;
import io.broadhead.engine.memory.MemoryBudget;
import java.util.Optional;

/// A GPU's compiler and operators, found by `ServiceLoader`. It is used from any thread, and must load no library
/// before [#open].
public interface Backend {
    Target target();

    /// Why this target cannot run a stage, in a few words for `explain()`; nothing if it can. It needs no device.
    Optional<String> refusal(Stage stage);

    /// The complete source of a stage that is not refused. It needs no device.
    String source(Stage stage);

    /// Makes the device ready, if it is not yet, and gives its name.
    ///
    /// @throws DeviceException if there is none, or it fails its check
    String open();

    /// Runs a stage that is not refused, on a table of its input columns.
    ///
    /// @return a table of the stage's output, or nothing if a term failed on some row: the engine then runs the
    ///     stage on the CPU, which finds the row and words the error
    /// @throws DeviceException if a compile or a dispatch fails
    /// @throws QueryCancelledException if the calling thread is interrupted
    Optional<Table> run(Stage stage, Table input, MemoryBudget memory);
}
