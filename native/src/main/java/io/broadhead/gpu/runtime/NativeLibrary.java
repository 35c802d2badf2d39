package io.broadhead.gpu.runtime;

import io.broadhead.expr.DeviceException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/// Loads the JNI library, once: the one in this jar, or the emulator where a test has named its folder.
final class NativeLibrary {
    private static final String EMULATOR_PROPERTY = "broadhead.emulator";
    private static final String FILE = System.mapLibraryName("broadhead");

    private static boolean loaded;

    private NativeLibrary() {}

    static boolean isEmulator() {
        return !System.getProperty(EMULATOR_PROPERTY, "").isEmpty()
                && !"real".equals(System.getProperty("broadhead.gpu"));
    }

    /// @throws DeviceException if there is no library for this machine
    static synchronized void load() {
        if (loaded) {
            return;
        }
        try {
            if (isEmulator()) {
                loadFrom(Path.of(System.getProperty(EMULATOR_PROPERTY)).toAbsolutePath());
            } else {
                loadPackaged();
            }
            loaded = true;
        } catch (IOException | UnsatisfiedLinkError | IllegalCallerException e) {
            throw new DeviceException("the JNI library could not be loaded: " + e.getMessage(), e);
        }
    }

    private static void loadPackaged() throws IOException {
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
                loadFrom(folder);
            } finally {
                Files.deleteIfExists(folder.resolve(FILE));
                Files.delete(folder);
            }
        }
    }

    @SuppressWarnings("restricted")
    private static void loadFrom(Path folder) {
        System.load(folder.resolve(FILE).toString());
    }
}
