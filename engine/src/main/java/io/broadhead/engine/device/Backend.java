package io.broadhead.engine.device;

import io.broadhead.engine.column.Table;
import io.broadhead.engine.schedule.Context;
import io.broadhead.expr.DeviceException;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/// A GPU's compiler and operators, found by `ServiceLoader`. It is used from any thread, and must load no library
/// before [#open].
public interface Backend {
    /// The backend of a GPU.
    ///
    /// @throws DeviceException if the module that has it is missing
    static Backend of(Target target) {
        return Backends.INSTALLED.stream()
                .filter(backend -> backend.target() == target)
                .findFirst()
                .orElseThrow(() ->
                        new DeviceException(target + " needs broadhead-native on the class path or the module path"));
    }

    Target target();

    /// Why this target cannot do an operation, in a few words for `explain()`; nothing if it can. It needs no device.
    Optional<String> refusal(Operation operation);

    /// The complete source of each program of an operation that is not refused. It needs no device.
    List<String> sources(Operation operation);

    /// A hash of each program of an operation, not refused, that this process has not run yet. It needs no device.
    Set<Integer> newPrograms(Operation operation);

    /// Makes the device ready, if it is not yet, and gives its name.
    ///
    /// @throws DeviceException if there is none, or it fails its check
    String open();

    /// The device's name, its memory, whether that is the host's, and its compiler, in one line.
    ///
    /// @throws DeviceException as [#open] does
    String describe();

    /// Times a kernel that copies a buffer of so many bytes within the device. Each byte counts twice, as read and as
    /// written, which is how a GPU's bandwidth is quoted.
    ///
    /// @throws DeviceException as [#open] does, or if the device has no room for two such buffers
    double copyBytesPerSecond(long bytes);

    /// Runs operations that are not refused.
    ///
    /// @return the rows of the last, or nothing if the CPU must run them after all. That is so when a term fails on
    ///     some row, since the CPU then words the error. Their columns may lie [only there][Column#isOnlyOnDevice]
    /// @throws DeviceException if an allocation, a compile or a dispatch fails
    /// @throws QueryCancelledException if the query is cancelled
    Optional<Table> run(Fragment fragment, Context context);
}
