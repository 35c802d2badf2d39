package io.broadhead.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/// Compiles and runs the Java blocks of each page, in order and in one scope.
class DocumentationTest {
    private static final Pattern BLOCK = Pattern.compile("^```java\n(.*?)^```", Pattern.DOTALL | Pattern.MULTILINE);

    static List<Path> pages() throws IOException {
        Path root = Path.of(System.getProperty("broadhead.root"));
        List<Path> pages = new ArrayList<>();
        try (Stream<Path> docs = Files.list(root.resolve("docs"))) {
            for (Path page : Stream.concat(Stream.of(root.resolve("README.md")), docs.sorted())
                    .toList()) {
                if (BLOCK.matcher(Files.readString(page)).find()) {
                    pages.add(page);
                }
            }
        }
        return pages;
    }

    @ParameterizedTest
    @MethodSource("pages")
    void everySampleRuns(Path page, @TempDir Path folder) throws Exception {
        String statements = BLOCK.matcher(Files.readString(page))
                .results()
                .map(block -> block.group(1))
                .collect(Collectors.joining())
                .replaceAll("(?m)^import .*$", "");
        String program = """
                import io.broadhead.*;
                import io.broadhead.expr.*;
                import static io.broadhead.expr.Exprs.*;

                void main() throws Exception {
                %s
                }
                """.formatted(statements);
        Files.writeString(folder.resolve("Page.java"), program);
        SampleFlights.make().head(10_000).write(folder.resolve("flights.parquet"));
        Launch samples = Launch.java(folder, Launch.FLAGS, "-cp", Launch.CLASS_PATH, "Page.java");
        assertThat(samples.status()).as(samples.err()).isZero();
    }
}
