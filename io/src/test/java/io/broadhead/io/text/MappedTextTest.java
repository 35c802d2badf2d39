package io.broadhead.io.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.broadhead.io.bytes.InputFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(value = OS.WINDOWS, disabledReason = "a mapped file cannot shrink there")
class MappedTextTest {
    private static final int SIZE = 8 << 20;

    @Test
    void aFileThatShrinksBetweenReadsIsAnError(@TempDir Path folder) throws IOException {
        Path file = Files.write(folder.resolve("t.csv"), new byte[SIZE]);
        try (TextChannel text = TextInput.of(file, UTF_8, true).open()) {
            byte[] bytes = new byte[1000];
            assertThat(text.read(SIZE / 2, bytes, 0, bytes.length)).isEqualTo(bytes.length);
            Files.write(file, bytes);
            assertThatThrownBy(() -> text.read(SIZE / 2, bytes, 0, bytes.length))
                    .hasMessageContaining("cut short");
        }
    }

    @Test
    void theJvmSurvivesACopyOfPagesThatAreGone(@TempDir Path folder) throws IOException {
        Path file = Files.write(folder.resolve("t.csv"), new byte[SIZE]);
        try (InputFile input = InputFile.open(file)) {
            TextChannel text = new TextChannel.OfMemory(requireNonNull(input.map()), 0);
            byte[] bytes = new byte[4096];
            // The copy is compiled by the end of this.
            for (int i = 0; i < 50_000; i++) {
                assertThat(text.read(i, bytes, 0, bytes.length)).isEqualTo(bytes.length);
            }
            Files.write(file, bytes);
            assertThatThrownBy(() -> {
                        var _ = text.read(SIZE / 2, bytes, 0, bytes.length);
                        input.checkMapping();
                    })
                    .isInstanceOf(InternalError.class);
        }
    }
}
