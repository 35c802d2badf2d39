package io.broadhead.io.text;

import io.broadhead.io.bytes.InputFile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Where the bytes of a [TextInput] lie, still packed and encoded.
sealed interface StoredText {
    InputStream stream() throws IOException;

    /// The bytes from `start` on, for reading in any order, if this store allows that.
    @Nullable
    TextChannel direct(int start) throws IOException;

    long size() throws IOException;

    /// A value that changes when the bytes do.
    Object stamp() throws IOException;

    record InFile(Path path, boolean mapped) implements StoredText {
        private static final int STAMPED_BYTES = 4 << 10;

        @Override
        public InputStream stream() throws IOException {
            InputFile.checkIsFile(path);
            return Files.newInputStream(path);
        }

        /// Other providers need not have channels, and those that do may copy the whole file to open one.
        @Override
        @SuppressWarnings("MustBeClosedChecker") // The channel closes the arena.
        public @Nullable TextChannel direct(int start) throws IOException {
            if (!path.getFileSystem().equals(FileSystems.getDefault()) || size() == 0) {
                return null;
            }
            if (!mapped) {
                return new TextChannel.OfFile(InputFile.open(path), start);
            }
            Arena arena = Arena.ofShared();
            try (FileChannel file = FileChannel.open(path)) {
                return new TextChannel.OfMemory(
                        file.map(FileChannel.MapMode.READ_ONLY, 0, file.size(), arena)
                                .asSlice(start),
                        arena::close);
            } catch (IOException | RuntimeException e) {
                arena.close();
                throw e;
            }
        }

        @Override
        public long size() throws IOException {
            return Files.size(path);
        }

        /// A file's time is too coarse to tell quick rewrites apart, so its start counts too.
        @Override
        public Object stamp() throws IOException {
            try (InputStream in = stream()) {
                return List.of(size(), Files.getLastModifiedTime(path), ByteBuffer.wrap(in.readNBytes(STAMPED_BYTES)));
            }
        }
    }

    /// Arrays that follow one another and never change.
    record InMemory(List<byte[]> parts) implements StoredText {
        @Override
        public InputStream stream() {
            return new SequenceInputStream(Collections.enumeration(
                    parts.stream().map(ByteArrayInputStream::new).toList()));
        }

        @Override
        public @Nullable TextChannel direct(int start) {
            return parts.size() == 1
                    ? new TextChannel.OfMemory(
                            MemorySegment.ofArray(parts.getFirst()).asSlice(start), () -> {})
                    : null;
        }

        @Override
        public long size() {
            return parts.stream().mapToLong(part -> part.length).sum();
        }

        @Override
        public Object stamp() {
            return size();
        }
    }
}
