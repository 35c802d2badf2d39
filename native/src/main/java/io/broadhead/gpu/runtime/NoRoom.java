package io.broadhead.gpu.runtime;

import io.broadhead.expr.DeviceException;

/// A work needs more than the device has, even with all evicted that can be. Smaller pieces of it may fit.
public final class NoRoom extends Declined {
    private static final long serialVersionUID = 1;

    public NoRoom(String reason) {
        super(reason);
    }

    /// For work that the CPU cannot do in the device's place.
    public DeviceException asFailure() {
        return new DeviceException(String.valueOf(getMessage()), this);
    }
}
