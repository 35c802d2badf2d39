package io.broadhead.io.text;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import io.broadhead.io.bytes.InputFile;
import io.broadhead.io.bytes.Unreadable;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.MemorySegment;
import java.util.OptionalLong;

/// One reading of a [TextInput]. Offsets count bytes of UTF-8 from after any byte-order mark.
interface TextChannel extends AutoCloseable {
    /// The text's length, if it is known before it has all been read.
    OptionalLong size();

    /// Whether reads must come one at a time, each starting at or after the end of the last.
    boolean isSequential();

    /// Gives the count, which is less than `length` only at the end.
    int read(long offset, byte[] into, int at, int length) throws IOException;

    @Override
    void close() throws IOException;

    /// UTF-8 as it lies in a file, from `start` on.
    record OfFile(InputFile file, long start) implements TextChannel {
        @Override
        public OptionalLong size() {
            return OptionalLong.of(file.size() - start);
        }

        @Override
        public boolean isSequential() {
            return false;
        }

        @Override
        public int read(long offset, byte[] into, int at, int length) {
            int count = Math.clamp(file.size() - start - offset, 0, length);
            if (count > 0) {
                file.read(start + offset, MemorySegment.ofArray(into).asSlice(at, count));
            }
            return count;
        }

        @Override
        public void close() {
            file.close();
        }
    }

    /// UTF-8 in an array or a mapping, which `owner` takes back.
    record OfMemory(MemorySegment text, Runnable owner) implements TextChannel {
        @Override
        public OptionalLong size() {
            return OptionalLong.of(text.byteSize());
        }

        @Override
        public boolean isSequential() {
            return false;
        }

        @Override
        public int read(long offset, byte[] into, int at, int length) {
            int count = Math.clamp(text.byteSize() - offset, 0, length);
            try {
                MemorySegment.copy(text, JAVA_BYTE, Math.min(offset, text.byteSize()), into, at, count);
            } catch (InternalError fault) {
                throw new Unreadable("it was cut short while it was being read");
            }
            return count;
        }

        @Override
        public void close() {
            owner.run();
        }
    }

    final class OfStream implements TextChannel {
        private final InputStream text;
        private long position;

        OfStream(InputStream text) {
            this.text = text;
        }

        @Override
        public OptionalLong size() {
            return OptionalLong.empty();
        }

        @Override
        public boolean isSequential() {
            return true;
        }

        @Override
        public int read(long offset, byte[] into, int at, int length) throws IOException {
            for (int passed = 1; position < offset && passed > 0; position += passed) {
                passed = text.readNBytes(into, at, (int) Math.min(length, offset - position));
            }
            int count = text.readNBytes(into, at, length);
            position += count;
            return count;
        }

        @Override
        public void close() throws IOException {
            text.close();
        }
    }
}
