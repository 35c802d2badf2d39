package io.broadhead.io.text;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import io.broadhead.io.bytes.InputFile;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.MemorySegment;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/// One reading of a [TextInput]. Offsets count bytes of UTF-8 from after any byte-order mark.
interface TextChannel extends AutoCloseable {
    /// The text's length, if it is known before it has all been read.
    OptionalLong size();

    /// Whether reads must come one at a time, each starting at or after the end of the last.
    boolean isSequential();

    /// Gives the count, which is less than `length` only at the end.
    int read(long offset, byte[] into, int at, int length) throws IOException;

    /// Says that some bytes, and all before them, have been read.
    default void leave(long from, long to) {}

    @Override
    void close() throws IOException;

    /// UTF-8 as it lies in a file, from `start` on. Copying out of a mapping is quicker than reading, but ending one
    /// has a fixed cost, so it is made only once a reading has got past the first bytes.
    final class OfFile implements TextChannel {
        private static final int UNMAPPED_BYTES = 2 << 20;

        private final InputFile file;
        private final int start;
        private volatile boolean mayMap;
        private volatile @Nullable OfMemory mapping;

        OfFile(InputFile file, int start, boolean mayMap) {
            this.file = file;
            this.start = start;
            this.mayMap = mayMap;
        }

        @Override
        public OptionalLong size() {
            return OptionalLong.of(file.size() - start);
        }

        @Override
        public boolean isSequential() {
            return false;
        }

        @Override
        public int read(long offset, byte[] into, int at, int length) throws IOException {
            if (mayMap && offset >= UNMAPPED_BYTES) {
                map();
            }
            if (mapping instanceof OfMemory mapped) {
                file.checkMapping();
                int copied = mapped.read(offset, into, at, length);
                // If it shrank meanwhile, the copy holds garbage, and the JVM may not have said so yet.
                file.checkMapping();
                return copied;
            }
            int count = Math.clamp(file.size() - start - offset, 0, length);
            if (count > 0) {
                file.read(start + offset, MemorySegment.ofArray(into).asSlice(at, count));
            }
            return count;
        }

        private synchronized void map() {
            if (mayMap && file.map() instanceof MemorySegment whole) {
                mapping = new OfMemory(whole, start);
            }
            mayMap = false;
        }

        @Override
        public void leave(long from, long to) {
            if (mapping instanceof OfMemory mapped) {
                mapped.leave(from, to);
            }
        }

        @Override
        public void close() {
            file.close();
        }
    }

    /// The bytes of an array or a mapping, from `start` on.
    record OfMemory(MemorySegment bytes, int start) implements TextChannel {
        /// The system maps the pages around one that is touched, though never across a multiple of this.
        private static final long RESIDENT_BYTES = 2 << 20;

        @Override
        public OptionalLong size() {
            return OptionalLong.of(bytes.byteSize() - start);
        }

        @Override
        public boolean isSequential() {
            return false;
        }

        @Override
        public int read(long offset, byte[] into, int at, int length) {
            long first = Math.min(start + offset, bytes.byteSize());
            int count = (int) Math.min(bytes.byteSize() - first, length);
            if (bytes.isMapped()) {
                copyMapped(bytes.asSlice(first, count), into, at, count);
            } else {
                MemorySegment.copy(bytes, JAVA_BYTE, first, into, at, count);
            }
            return count;
        }

        /// If the file shrinks, a loop raises an error where a bulk copy would kill the JVM on Arm.
        private static void copyMapped(MemorySegment from, byte[] into, int at, int count) {
            MemorySegment to = MemorySegment.ofArray(into).asSlice(at, count);
            for (int i = 0; i < count / Long.BYTES; i++) {
                to.setAtIndex(JAVA_LONG_UNALIGNED, i, from.getAtIndex(JAVA_LONG_UNALIGNED, i));
            }
            for (int i = count & -Long.BYTES; i < count; i++) {
                into[at + i] = from.get(JAVA_BYTE, i);
            }
        }

        /// A mapping's pages would otherwise count as the process's memory until the end.
        @Override
        public void leave(long from, long to) {
            long first = (start + from) & -RESIDENT_BYTES;
            long end = Math.min(start + to, bytes.byteSize()) & -RESIDENT_BYTES;
            if (bytes.isMapped() && first < end) {
                bytes.asSlice(first, end - first).unload();
            }
        }

        @Override
        public void close() {}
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
