package io.broadhead.engine.device;

import java.util.List;
import java.util.ServiceLoader;

/// The backends on the class path or the module path, which are looked for when one is first needed.
final class Backends {
    static final List<Backend> INSTALLED = ServiceLoader.load(Backend.class, Backend.class.getClassLoader()).stream()
            .map(ServiceLoader.Provider::get)
            .toList();

    private Backends() {}
}
