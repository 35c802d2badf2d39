package io.broadhead.examples;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/// What a program printed in a JVM of its own.
record Launch(int status, String out, String err) {
    static final String CLASS_PATH = System.getProperty("java.class.path");
    static final List<String> FLAGS =
            List.of("--enable-native-access=ALL-UNNAMED", "--add-modules=jdk.incubator.vector");

    static Launch java(Path folder, List<String> flags, String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString(), "-Dstdout.encoding=UTF-8"));
        command.addAll(flags);
        command.addAll(List.of(arguments));
        Path out = Files.createTempFile(folder, "out", ".txt");
        Path err = Files.createTempFile(folder, "err", ".txt");
        ProcessBuilder process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        process.environment().remove("JAVA_TOOL_OPTIONS");
        int status = process.start().waitFor();
        return new Launch(
                status,
                Files.readString(out),
                Files.readString(err).replace("WARNING: Using incubator modules: jdk.incubator.vector\n", ""));
    }
}
