package io.broadhead.gpu.runtime;

import io.broadhead.gpu.codegen.Dialect;
import io.broadhead.gpu.codegen.Shader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/// Writes each program that a device is asked for into the folder that `broadhead.test.shaders` names, in every
/// dialect, so that other compilers can check all that a test suite has generated.
final class ShaderDump {
    private ShaderDump() {}

    static void record(Shader shader) {
        String folder = System.getProperty("broadhead.test.shaders", "");
        if (folder.isEmpty()) {
            return;
        }
        String name = KernelStore.keyOf(shader.code());
        try {
            Path made = Files.createDirectories(Path.of(folder));
            write(made.resolve(name + ".metal"), Dialect.METAL.program(shader));
            write(made.resolve(name + ".cu"), Dialect.CUDA.program(shader));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /// Processes may share the folder, so a file appears whole.
    private static void write(Path file, String text) throws IOException {
        Path part = Files.createTempFile(file.getParent(), "shader", ".part");
        Files.move(Files.writeString(part, text), file, StandardCopyOption.ATOMIC_MOVE);
    }
}
