package io.broadhead.io.bytes;

import static java.util.Objects.requireNonNull;

import io.broadhead.expr.BroadheadException;
import io.broadhead.expr.FileException;
import io.broadhead.expr.QueryCancelledException;
import io.broadhead.expr.grammar.Quoting;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.FileChannel;
import java.nio.file.AtomicMoveNotSupportedException;
import java.nio.file.ClosedFileSystemException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.ReadOnlyFileSystemException;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.UUID;

/// Writes files of any file system so that no reader sees half of one, and a failure keeps the old one.
public final class OutputFiles {
    private static final int BUFFER_BYTES = 64 << 10;

    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    public interface Writing {
        void run() throws IOException;
    }

    private OutputFiles() {}

    /// Writes beside the target and then renames. A symbolic link is followed, and a replaced file keeps its
    /// permissions.
    public static void replace(Path path, Content content) {
        guard(Quoting.quote(path.toString()), () -> {
            boolean exists = Files.exists(path);
            if (exists && !Files.isRegularFile(path)) {
                throw new IOException(Files.isDirectory(path) ? "it is a folder" : "it is not a regular file");
            }
            Path target = exists ? path.toRealPath() : path;
            Path draft = target.resolveSibling(draftName());
            try {
                create(draft, exists, out -> {
                    if (exists
                            && isLocal(draft)
                            && Files.getFileAttributeView(draft, PosixFileAttributeView.class) != null) {
                        Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(target));
                    }
                    content.writeTo(out);
                });
                move(draft, target);
            } finally {
                Files.deleteIfExists(draft);
            }
        });
    }

    /// A name that nothing else has, and that scans of folders pass over.
    public static String draftName() {
        return ".broadhead-" + UUID.randomUUID() + ".tmp";
    }

    /// Writes a file that does not exist yet.
    ///
    /// @param replaces whether old data is dropped for it, so that it must be on the disk before a crash could come
    public static void create(Path file, boolean replaces, Content content) throws IOException {
        if (replaces && isLocal(file)) {
            try (FileChannel channel =
                    FileChannel.open(file, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
                DurableStream out = new DurableStream(channel);
                fill(out, content);
                out.finish();
            }
        } else {
            try (OutputStream out =
                    Files.newOutputStream(file, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
                fill(out, content);
            }
        }
    }

    private static void fill(OutputStream file, Content content) throws IOException {
        OutputStream out = new BufferedOutputStream(file, BUFFER_BYTES);
        content.writeTo(out);
        out.flush();
    }

    /// Whether it lies in the operating system's own file system.
    public static boolean isLocal(Path path) {
        return path.getFileSystem().equals(FileSystems.getDefault());
    }

    /// Renames at once where the file system can. An object store copies instead, and shows only the whole copy.
    public static void move(Path from, Path to) throws IOException {
        try {
            Files.move(from, to, StandardCopyOption.ATOMIC_MOVE, StandardCopyOption.REPLACE_EXISTING);
        } catch (AtomicMoveNotSupportedException | UnsupportedOperationException _) {
            Files.move(from, to, StandardCopyOption.REPLACE_EXISTING);
        }
    }

    /// Turns what the file system raises into the error for the user.
    public static void guard(String subject, Writing writing) {
        try {
            writing.run();
        } catch (IOException e) {
            throw explain(subject, e);
        } catch (UncheckedIOException e) {
            throw explain(subject, requireNonNull(e.getCause()));
        } catch (Unreadable e) {
            throw new FileException("cannot write " + subject + ": " + e.getMessage(), e);
        } catch (ReadOnlyFileSystemException | ClosedFileSystemException e) {
            throw new FileException("cannot write " + subject + ": its file system is closed or read-only", e);
        }
    }

    private static BroadheadException explain(String subject, IOException error) {
        if (error instanceof ClosedByInterruptException) {
            return QueryCancelledException.interrupted();
        }
        String cause =
                error instanceof NoSuchFileException ? "its folder does not exist" : SystemErrors.describe(error);
        return new FileException("cannot write " + subject + ": " + cause, error);
    }
}
