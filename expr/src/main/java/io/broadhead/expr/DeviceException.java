package io.broadhead.expr;

/// A GPU that was asked for by name is missing, or has failed.
public final class DeviceException extends BroadheadException {
    private static final long serialVersionUID = 1;

    public DeviceException(String message) {
        super(message, null);
    }

    public DeviceException(String message, Throwable cause) {
        super(message, cause);
    }
}
