package io.broadhead.gpu;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/// A finished process, with its two output streams as one.
record Command(int status, String output) {
    static Command run(List<String> words, Map<String, String> environment) throws IOException, InterruptedException {
        ProcessBuilder builder = new ProcessBuilder(words).redirectErrorStream(true);
        builder.environment().putAll(environment);
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        return new Command(process.waitFor(), output);
    }

    /// Runs a program that is on the `PATH`, and skips the test if it is not.
    static Command runIfInstalled(String... words) throws IOException, InterruptedException {
        assumeTrue(
                Pattern.compile(File.pathSeparator)
                        .splitAsStream(System.getenv("PATH"))
                        .anyMatch(folder -> Files.isExecutable(Path.of(folder, words[0]))),
                words[0] + " is not installed");
        return run(List.of(words), Map.of());
    }

    void assertSucceeded() {
        assertThat(status).as(output).isZero();
    }
}
