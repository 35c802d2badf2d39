package io.broadhead.gpu.table;

import io.broadhead.gpu.runtime.Argument;

/// Where a column's rows are stored.
public sealed interface Storage extends Argument permits Stored, HostColumn {
    /// The buffers on the device. A column of the host's is sent there by the first call.
    Stored stored();
}
