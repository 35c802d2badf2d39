package io.broadhead.io.text;

import io.broadhead.io.bytes.Unreadable;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.atomic.AtomicLong;

/// Keeps all of a stream, since a query may have to start over. A long one goes to a temporary file.
///
/// The file loses its name at once and lives on as a mapping, so nothing else can change it and no crash leaves it
/// behind. Its space returns when the mapping is collected.
final class Spool {
    private static final int MOST_HELD_BYTES = 4 << 20;

    /// The collector does not see the files, so it is asked to run whenever they have grown by this much.
    private static final long BYTES_PER_COLLECTION = 1L << 30;

    private static final AtomicLong UNCOLLECTED = new AtomicLong();

    private Spool() {}

    /// Reads up to the stream's end, and leaves it open.
    static MemorySegment of(InputStream in) throws IOException {
        byte[] bytes = in.readNBytes(MOST_HELD_BYTES);
        if (bytes.length < MOST_HELD_BYTES) {
            return MemorySegment.ofArray(bytes);
        }
        if (UNCOLLECTED.getAndUpdate(sum -> sum < BYTES_PER_COLLECTION ? sum : 0) >= BYTES_PER_COLLECTION) {
            Runtime.getRuntime().gc();
        }
        try (FileChannel file = onDisk(Spool::create)) {
            for (int count = bytes.length; count > 0; count = in.readNBytes(bytes, 0, bytes.length)) {
                ByteBuffer part = ByteBuffer.wrap(bytes, 0, count);
                while (part.hasRemaining()) {
                    UNCOLLECTED.addAndGet(onDisk(() -> file.write(part)));
                }
            }
            return file.map(FileChannel.MapMode.READ_ONLY, 0, file.size(), Arena.ofAuto());
        }
    }

    private static FileChannel create() throws IOException {
        return FileChannel.open(
                Files.createTempFile("broadhead-", ".tmp"),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
    }

    /// Tells a failure of the file from one of the stream.
    private static <T> T onDisk(Unreadable.Reading<T> action) {
        return Unreadable.guard("the stream into a temporary file in the folder that java.io.tmpdir names", action);
    }
}
