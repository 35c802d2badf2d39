package io.broadhead.gpu.runtime;

import io.broadhead.expr.DeviceException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/// Loads the JNI library, once: the one in this jar, or the emulator where a test has named its folder.
final class NativeLibrary {
    private static final String EMULATOR_PROPERTY = "broadhead.emulator";
    private static final String FILE = System.mapLibraryName("broadhead");

    private static @Nullable Path loadedFrom;

    private NativeLibrary() {}

    /// Returns the folder from which the library was loaded.
    ///
    /// @throws DeviceException if there is no library for this machine
    static synchronized Path load() {
        if (loadedFrom == null) {
            String emulator = System.getProperty(EMULATOR_PROPERTY, "");
            boolean real = emulator.isEmpty() || "real".equals(System.getProperty("broadhead.gpu"));
            try {
                loadedFrom = real ? loadPackaged() : loadFrom(Path.of(emulator).toAbsolutePath());
            } catch (IOException | UnsatisfiedLinkError | IllegalCallerException e) {
                throw new DeviceException("the JNI library could not be loaded: " + e.getMessage(), e);
            }
        }
        return loadedFrom;
    }

    private static Path loadPackaged() throws IOException {
        String system = System.getProperty("os.name").toLowerCase(Locale.ROOT).replace("mac os x", "darwin");
        String platform = system + "-" + System.getProperty("os.arch").replace("amd64", "x86_64");
        try (InputStream library = NativeLibrary.class.getResourceAsStream(platform + "/" + FILE)) {
            if (library == null) {
                throw new DeviceException("this build has no JNI library for " + platform
                        + "; it is built on macOS and Linux where CMake and a C++ compiler are installed");
            }
            Path folder = Files.createTempDirectory("broadhead");
            try {
                Files.copy(library, folder.resolve(FILE));
                return loadFrom(folder);
            } finally {
                Files.deleteIfExists(folder.resolve(FILE));
                Files.delete(folder);
            }
        }
    }

    @SuppressWarnings("restricted")
    private static Path loadFrom(Path folder) {
        System.load(folder.resolve(FILE).toString());
        return folder;
    }
}
