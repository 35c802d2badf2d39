package io.broadhead.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.broadhead.engine.column.Table;
import io.broadhead.io.ipc.IpcStreams;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/// What the tests take from outside the JVM. A test that needs something absent is skipped.
public final class Outside {
    private Outside() {}

    public static Path corpus(String name) {
        String folder = System.getProperty("broadhead.corpus", "");
        assumeTrue(!folder.isEmpty(), "broadhead.corpus is not set");
        return Path.of(folder, name);
    }

    public static List<Path> filesIn(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(file -> Files.isRegularFile(file) && !file.endsWith("LICENSE.txt"))
                    .sorted()
                    .toList();
        }
    }

    /// Runs a command of `pyarrow_files.py`, and gives the differences that it found.
    public static List<String> pyarrow(String command, List<Path> arguments) throws IOException, InterruptedException {
        String python = System.getProperty("broadhead.python", "");
        assumeTrue(!python.isEmpty(), "broadhead.python is not set");
        List<String> words = new ArrayList<>(List.of(
                python, System.getProperty("broadhead.root") + "/io/src/test/python/pyarrow_files.py", command));
        arguments.forEach(argument -> words.add(argument.toString()));
        Process process = new ProcessBuilder(words).redirectErrorStream(true).start();
        List<String> lines = process.inputReader(UTF_8).lines().toList();
        assertThat(process.waitFor()).as(String.join("\n", lines)).isZero();
        return lines;
    }

    /// How each table differs from what pyarrow reads from its file.
    public static List<String> differences(Map<Path, Table> tables, Path scratch)
            throws IOException, InterruptedException {
        assertThat(tables).isNotEmpty();
        List<Path> pairs = new ArrayList<>();
        for (Map.Entry<Path, Table> entry : tables.entrySet()) {
            pairs.add(entry.getKey());
            pairs.add(Files.createTempFile(scratch, "ours", ".arrows"));
            try (OutputStream out = Files.newOutputStream(pairs.getLast())) {
                IpcStreams.write(entry.getValue(), out);
            }
        }
        return pyarrow("compare", pairs);
    }
}
