package io.broadhead.io;

import io.broadhead.expr.FileException;
import io.broadhead.expr.grammar.Quoting;
import io.broadhead.io.bytes.SystemErrors;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.UUID;

/// Writes beside the target and then renames, so that no reader sees half a file and a failure keeps the old
/// one.
final class AtomicFiles {
    private static final int BUFFER_BYTES = 64 << 10;

    interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    private AtomicFiles() {}

    /// A symbolic link is followed, and a replaced file keeps its permissions.
    static void replace(Path path, Content content) {
        try {
            boolean exists = Files.exists(path);
            if (exists && !Files.isRegularFile(path)) {
                throw new IOException(Files.isDirectory(path) ? "it is a folder" : "it is not a regular file");
            }
            Path target = exists ? path.toRealPath() : path;
            Path draft = target.resolveSibling(".broadhead-" + UUID.randomUUID() + ".tmp");
            try {
                try (FileChannel channel =
                        FileChannel.open(draft, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
                    if (exists && Files.getFileAttributeView(draft, PosixFileAttributeView.class) != null) {
                        Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(target));
                    }
                    OutputStream out = new BufferedOutputStream(Channels.newOutputStream(channel), BUFFER_BYTES);
                    content.writeTo(out);
                    out.flush();
                    channel.force(false);
                }
                Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(draft);
            }
        } catch (IOException e) {
            String cause = e instanceof NoSuchFileException ? "its folder does not exist" : SystemErrors.describe(e);
            throw new FileException("cannot write " + Quoting.quote(path.toString()) + ": " + cause, e);
        }
    }
}
