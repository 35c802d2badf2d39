package io.broadhead.engine.route;

import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// A setting for all of a process's queries: a system property, or else an environment variable.
public enum ProcessSetting {
    /// The device of a query that names none.
    DEVICE,

    /// The file of the router's table.
    ROUTER;

    private final String property = "broadhead." + name().toLowerCase(Locale.ROOT);
    private final String variable = "BROADHEAD_" + name();
    private final String inherited = Objects.requireNonNullElse(System.getenv(variable), "");

    /// Null if it is not set, or is empty.
    public @Nullable String value() {
        String value = System.getProperty(property, inherited);
        return value.isEmpty() ? null : value;
    }

    @Override
    public String toString() {
        return property + " or " + variable;
    }
}
