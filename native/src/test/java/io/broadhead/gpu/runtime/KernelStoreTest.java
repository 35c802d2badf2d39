package io.broadhead.gpu.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.broadhead.expr.DeviceException;
import io.broadhead.gpu.Fault;
import io.broadhead.gpu.Pose;
import io.broadhead.gpu.TestDevice;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class KernelStoreTest {
    @TempDir
    Path temporary;

    private Path folder;

    @BeforeEach
    void needsPosixPermissions() {
        assumeTrue(temporary.getFileSystem().supportedFileAttributeViews().contains("posix"));
        folder = temporary.resolve("kernels");
    }

    /// Asks a new store of 250 bytes for a program whose machine code is its name, padded to make an entry of 100.
    private String get(String name) {
        return new KernelStore(folder, 250)
                .loadOrCompile(name, image -> "loaded " + read(image).strip(), image -> {
                    if (!image.isEmpty()) {
                        write(image, "%-68s".formatted(name));
                    }
                    return "compiled " + name;
                });
    }

    private static String read(String file) {
        return assertDoesNotThrow(() -> Files.readString(Path.of(file)));
    }

    private static void write(String file, String text) {
        assertDoesNotThrow(() -> Files.writeString(Path.of(file), text, StandardOpenOption.CREATE_NEW));
    }

    private Path entry(String name) {
        return folder.resolve(KernelStore.keyOf(name) + ".kernel");
    }

    private List<Path> files() throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.toList();
        }
    }

    @Test
    void aProgramIsCompiledOnceIntoAPrivateFolder() throws IOException {
        assertThat(List.of(get("a"), get("b"), get("a"))).containsExactly("compiled a", "compiled b", "loaded a");
        assertThat(files()).containsExactlyInAnyOrder(entry("a"), entry("b"));
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder)))
                .isEqualTo("rwx------");
    }

    @Test
    void anEntryWithAnyByteChangedOrMissingIsCompiledAgain() throws IOException {
        var _ = get("a");
        byte[] whole = Files.readAllBytes(entry("a"));
        for (int at = 0; at < whole.length; at++) {
            byte[] changed = whole.clone();
            changed[at] ^= 1;
            for (byte[] damaged : List.of(changed, Arrays.copyOf(whole, at))) {
                Files.write(entry("a"), damaged);
                assertThat(List.of(get("a"), get("a"))).containsExactly("compiled a", "loaded a");
            }
        }
    }

    @Test
    void anotherProgramsEntryIsNotTaken() throws IOException {
        var _ = get("a");
        Files.copy(entry("a"), entry("b"));
        assertThat(get("b")).isEqualTo("compiled b");
    }

    @Test
    void anEntryThatTheDeviceRefusesIsDropped() throws IOException {
        var _ = get("a");
        String made = new KernelStore(folder, 250)
                .loadOrCompile(
                        "a",
                        _ -> {
                            throw new DeviceException("refused");
                        },
                        _ -> "compiled");
        assertThat(made).isEqualTo("compiled");
        assertThat(files()).isEmpty();
    }

    @Test
    void theEntryUsedLongestAgoGoesAndOtherFilesStay() throws IOException {
        var _ = List.of(get("a"), get("b"));
        Path foreign = Files.write(folder.resolve("notes.kernel"), new byte[1000]);
        Files.setLastModifiedTime(foreign, FileTime.fromMillis(0));
        Files.setLastModifiedTime(entry("a"), FileTime.fromMillis(1000));
        Files.setLastModifiedTime(entry("b"), FileTime.fromMillis(2000));
        var _ = List.of(get("a"), get("c"));
        assertThat(files()).containsExactlyInAnyOrder(entry("a"), entry("c"), foreign);
    }

    @ParameterizedTest
    @ValueSource(strings = {"rwxrwx---", "rwx---rwx"})
    void aFolderThatOthersCanWriteIsNotUsed(String permissions) throws IOException {
        var _ = get("a");
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString(permissions));
        assertThat(List.of(get("a"), get("b"))).containsExactly("compiled a", "compiled b");
        assertThat(files()).containsExactly(entry("a"));
    }

    @Test
    void aFolderThatCannotBeMadeCostsOnlyTheCompile() throws IOException {
        Files.createFile(folder);
        assertThat(List.of(get("a"), get("a"))).containsOnly("compiled a");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Linux    | /home/a | ''     | ''       |        | /home/a/.cache/broadhead/kernels
            Mac OS X | /Users/a| ''     | ''       |        | /Users/a/Library/Caches/broadhead/kernels
            Linux    | /home/a | /cache | ''       |        | /cache/broadhead/kernels
            Linux    | /home/a | cache  | ''       |        | /home/a/.cache/broadhead/kernels
            Linux    | /home/a | /cache | /named   |        | /named
            Linux    | /home/a | /cache | /named   | /first | /first
            Linux    | /home/a | /cache | /named   | off    |
            Linux    | ?       | ''     | ''       |        |
            """)
    void theSettingsChooseTheFolder(
            String system, String home, String caches, String variable, String property, Path expected) {
        Properties properties = new Properties();
        properties.putAll(Map.of("os.name", system, "user.home", home));
        if (property != null) {
            properties.setProperty("broadhead.gpu.cache", property);
        }
        KernelStore store =
                KernelStore.of(properties, Map.of("XDG_CACHE_HOME", caches, "BROADHEAD_GPU_CACHE", variable), true);
        assertThat(store == null ? null : store.folder()).isEqualTo(expected);
    }

    private Gpu open(Pose pose, String more) {
        Pose.assumeTheEmulator();
        return new Gpu(pose.target, pose.words + " " + more, new KernelStore(folder, 1 << 24));
    }

    @ParameterizedTest
    @EnumSource(names = {"UNIFIED", "CUDA"})
    void aDeviceCompilesOnlyWhatIsInNeitherCache(Pose pose) throws IOException {
        Gpu first = open(pose, "");
        Squares.check(first, 10);
        try (Fault _ = new Fault("compile:1+")) {
            Squares.check(open(pose, ""), 10);
            assertThatThrownBy(() -> Squares.check(open(pose, "name=other"), 10))
                    .hasMessageContaining("did not compile");
            Files.write(files().getFirst(), new byte[1], StandardOpenOption.APPEND);
            assertThatThrownBy(() -> Squares.check(open(pose, ""), 10)).hasMessageContaining("did not compile");
            Squares.check(first, 10);
        }
        Squares.check(open(pose, ""), 10);
    }

    @Test
    void theDeviceUnderTestRunsWhatItSaved() {
        for (int run = 0; run < 2; run++) {
            Squares.check(new Gpu(TestDevice.backend().target(), Gpu.pose(), new KernelStore(folder, 1 << 24)), 10);
        }
    }
}
