package io.broadhead.gpu.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.broadhead.expr.DeviceException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Instant;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Machine code on disk, which processes share. Trouble with it costs a compile, and never fails a query.
///
/// An entry is the SHA-256 of its key and its image, and then the image. A device reads and writes only a copy that is
/// the caller's own, so nothing changes between the check and the use.
final class KernelStore {
    private static final long MOST_BYTES = 256L << 20;
    private static final int CHECKSUM_BYTES = 32;

    /// Nothing else in the folder is ever deleted. A process that was killed may have left a `part`.
    private static final Pattern OWN_FILE = Pattern.compile("\\p{XDigit}{64}(\\.kernel|-\\d+\\.part)");

    private final Path folder;
    private final long mostBytes;
    private final AtomicBoolean warned = new AtomicBoolean();

    KernelStore(Path folder, long mostBytes) {
        this.folder = folder.toAbsolutePath();
        this.mostBytes = mostBytes;
    }

    /// The store that the settings ask for, or null for none.
    ///
    /// @param byDefault whether there is one when no folder is named
    static @Nullable KernelStore of(Properties properties, Map<String, String> environment, boolean byDefault) {
        String named =
                properties.getProperty("broadhead.gpu.cache", environment.getOrDefault("BROADHEAD_GPU_CACHE", ""));
        if (named.equalsIgnoreCase("off") || (named.isEmpty() && !byDefault)) {
            return null;
        }
        if (!named.isEmpty()) {
            return new KernelStore(Path.of(named), MOST_BYTES);
        }
        Path caches = Path.of(environment.getOrDefault("XDG_CACHE_HOME", ""));
        if (!caches.isAbsolute()) {
            boolean mac = properties.getProperty("os.name", "").startsWith("Mac");
            caches = Path.of(properties.getProperty("user.home", ""), mac ? "Library/Caches" : ".cache");
        }
        // The home of a user who has no account is "?".
        return caches.isAbsolute() ? new KernelStore(caches.resolve("broadhead", "kernels"), MOST_BYTES) : null;
    }

    Path folder() {
        return folder;
    }

    /// @param identity all that the machine code depends on
    /// @param load reads the file of that name, and throws a `DeviceException` if the device refuses it
    /// @param compile may write a new file of that name, unless the name is empty
    <T> T loadOrCompile(String identity, Function<String, T> load, Function<String, T> compile) {
        String key = keyOf(identity);
        Path image;
        try {
            image = newPart(key);
        } catch (IOException | UnsupportedOperationException e) {
            warn(e);
            return compile.apply("");
        }
        try {
            if (unpack(key, image)) {
                try {
                    return load.apply(image.toString());
                } catch (DeviceException _) {
                    discard(entry(key));
                }
            }
            discard(image);
            T compiled = compile.apply(image.toString());
            pack(key, image);
            return compiled;
        } finally {
            discard(image);
        }
    }

    /// A file name that stands for a text.
    static String keyOf(String text) {
        return HexFormat.of().formatHex(sha256().digest(text.getBytes(UTF_8)));
    }

    private Path entry(String key) {
        return folder.resolve(key + ".kernel");
    }

    /// Whoever can write to the folder can make this process run their code, so it must be this user's alone.
    private Path newPart(String key) throws IOException {
        Files.createDirectories(
                folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        PosixFileAttributes attributes = Files.readAttributes(folder, PosixFileAttributes.class);
        Path part = Files.createTempFile(folder, key + "-", ".part");
        if (!attributes.owner().equals(Files.getOwner(part))
                || attributes.permissions().contains(PosixFilePermission.GROUP_WRITE)
                || attributes.permissions().contains(PosixFilePermission.OTHERS_WRITE)) {
            discard(part);
            throw new IOException("another user can write to it");
        }
        return part;
    }

    /// Writes the image of an entry that is there and whole.
    private boolean unpack(String key, Path image) {
        try {
            long size = Files.size(entry(key));
            if (size <= CHECKSUM_BYTES || size > mostBytes) {
                return false;
            }
            try (InputStream entry = Files.newInputStream(entry(key))) {
                byte[] checksum = entry.readNBytes(CHECKSUM_BYTES);
                byte[] code = entry.readAllBytes();
                if (!Arrays.equals(checksum, checksum(key, code))) {
                    return false;
                }
                Files.write(image, code);
            }
            Files.setLastModifiedTime(entry(key), FileTime.from(Instant.now()));
            return true;
        } catch (IOException _) {
            return false;
        }
    }

    private void pack(String key, Path image) {
        if (!Files.exists(image)) {
            return;
        }
        try {
            byte[] code = Files.readAllBytes(image);
            Files.write(image, checksum(key, code));
            Files.write(image, code, StandardOpenOption.APPEND);
            Files.move(image, entry(key), StandardCopyOption.ATOMIC_MOVE);
            trim();
        } catch (IOException | UncheckedIOException e) {
            warn(e);
        }
    }

    /// Keeps the files that were used last. A `File` gives zeros for one that another process has just deleted.
    private void trim() throws IOException {
        record Stored(Path path, long used, long bytes) {}
        List<Stored> latestFirst;
        try (Stream<Path> files = Files.list(folder)) {
            latestFirst = files.filter(
                            file -> OWN_FILE.matcher(file.toFile().getName()).matches())
                    .map(file -> new Stored(
                            file, file.toFile().lastModified(), file.toFile().length()))
                    .sorted(Comparator.comparingLong(Stored::used).reversed())
                    .toList();
        }
        long total = 0;
        for (Stored file : latestFirst) {
            total += file.bytes;
            if (total > mostBytes) {
                discard(file.path);
            }
        }
    }

    private void discard(Path file) {
        try {
            Files.deleteIfExists(file);
        } catch (IOException e) {
            warn(e);
        }
    }

    private void warn(Exception cause) {
        if (!Thread.currentThread().isInterrupted() && !warned.getAndSet(true)) {
            System.getLogger("io.broadhead")
                    .log(System.Logger.Level.WARNING, "compiled kernels are not kept in " + folder + ": " + cause);
        }
    }

    private static byte[] checksum(String key, byte[] code) {
        MessageDigest digest = sha256();
        digest.update(key.getBytes(UTF_8));
        return digest.digest(code);
    }

    private static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError("every JVM has SHA-256", e);
        }
    }
}
