package io.broadhead.translator;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/// The build's entry point: `TranslateBodies <folder of bodies> <output file>`.
public final class TranslateBodies {
    private TranslateBodies() {}

    public static void main(String[] arguments) throws IOException {
        Path output = Path.of(arguments[1]);
        try (Stream<Path> files = Files.list(Path.of(arguments[0]))) {
            String translated = Translator.translate(
                    files.filter(file -> file.getFileName().toString().matches("\\w+\\.java"))
                            .sorted()
                            .toList());
            Files.createDirectories(output.getParent());
            Files.writeString(output, translated);
        } catch (UntranslatableException e) {
            System.err.println(e.getMessage());
            System.exit(1);
        }
    }
}
