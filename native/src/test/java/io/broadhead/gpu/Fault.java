package io.broadhead.gpu;

/// Makes calls of the emulator fail, as `faults.h` describes, until it is closed.
public record Fault(String calls) implements AutoCloseable {
    private static final String PROPERTY = "broadhead.emulator.fail";

    public Fault {
        System.setProperty(PROPERTY, calls);
    }

    /// For a fault that strikes only once.
    public boolean hasStruck() {
        return System.getProperty(PROPERTY) == null;
    }

    @Override
    public void close() {
        System.clearProperty(PROPERTY);
    }
}
