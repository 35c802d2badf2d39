package io.broadhead.io.text;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import io.broadhead.io.bytes.InputFile;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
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
        public @Nullable TextChannel direct(int start) throws IOException {
            return path.getFileSystem().equals(FileSystems.getDefault()) && size() > 0
                    ? new TextChannel.OfFile(InputFile.open(path), start, mapped)
                    : null;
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

    /// An array or a mapping that never changes.
    record InMemory(MemorySegment bytes) implements StoredText {
        @Override
        public InputStream stream() {
            TextChannel.OfMemory channel = new TextChannel.OfMemory(bytes, 0);
            return new InputStream() {
                private long position;

                @Override
                public int read() {
                    return position < size() ? bytes.get(JAVA_BYTE, position++) & 0xFF : -1;
                }

                @Override
                public int read(byte[] into, int at, int length) {
                    int count = channel.read(position, into, at, length);
                    channel.leave(position, position + count);
                    position += count;
                    return count == 0 && length > 0 ? -1 : count;
                }
            };
        }

        @Override
        public TextChannel direct(int start) {
            return new TextChannel.OfMemory(bytes, start);
        }

        @Override
        public long size() {
            return bytes.byteSize();
        }

        @Override
        public Object stamp() {
            return size();
        }
    }
}
