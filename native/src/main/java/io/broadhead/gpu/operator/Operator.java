package io.broadhead.gpu.operator;

import io.broadhead.gpu.codegen.Shader;
import io.broadhead.gpu.runtime.Work;
import io.broadhead.gpu.table.DeviceTable;
import java.util.List;

/// How a device does one [Operation]. Making one needs no device, and throws [UnsupportedStageException] if there are
/// no kernels for it.
public interface Operator {
    /// Its own kernels, without those of the primitives which it uses.
    List<Shader> shaders();

    /// Adds its dispatches. It reads from the device only what it must know in order to size them.
    ///
    /// @throws Declined if the CPU must run it after all
    DeviceTable run(Work work, List<DeviceTable> inputs);
}
