package io.broadhead.expr.body;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/// The build checks every class of bodies against the translator's subset, unless it is marked [CpuOnly].
class CpuOnlyTest {
    private static List<Class<?>> exempt() throws IOException, ClassNotFoundException {
        List<Class<?>> exempt = new ArrayList<>();
        Path sources = Path.of(System.getProperty("broadhead.root"), "expr/src/main/java/io/broadhead/expr/body");
        try (DirectoryStream<Path> files = Files.newDirectoryStream(sources, "[A-Z]*.java")) {
            for (Path file : files) {
                Class<?> type = Class.forName(CpuOnly.class.getPackageName() + "."
                        + file.getFileName().toString().replace(".java", ""));
                if (type.isAnnotationPresent(CpuOnly.class)) {
                    exempt.add(type);
                }
            }
        }
        return exempt;
    }

    /// A kernel can call only a public class, and the translator lets no checked body call an exempt one.
    @Test
    void onlyRegularExpressionsAndNormalizationAreExempt() throws IOException, ClassNotFoundException {
        assertThat(exempt())
                .filteredOn(type -> java.lang.reflect.Modifier.isPublic(type.getModifiers()))
                .containsExactlyInAnyOrder(Patterns.class, Normalization.class);
    }
}
