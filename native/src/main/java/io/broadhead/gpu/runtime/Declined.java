package io.broadhead.gpu.runtime;

/// Ends a device's work on a plan, which the CPU then runs: a row failed, or the data does not suit the kernels.
public sealed class Declined extends RuntimeException permits NoRoom {
    private static final long serialVersionUID = 1;

    public Declined(String reason) {
        super(reason, null, false, false);
    }
}
