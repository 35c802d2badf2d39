package io.broadhead.gpu.runtime;

/// Ends a device's work on a plan, which the CPU then runs: a row failed, or the data does not suit the kernels.
public final class Declined extends RuntimeException {
    private static final long serialVersionUID = 1;

    public Declined(String reason) {
        super(reason, null, false, false);
    }
}
