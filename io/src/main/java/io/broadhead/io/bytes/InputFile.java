package io.broadhead.io.bytes;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.broadhead.expr.QueryCancelledException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Arrays;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// An open file of any file system, read by position from any thread.
///
/// It is mapped only on request: a mapped file that shrinks kills the process inside a native decompressor.
public final class InputFile implements AutoCloseable {
    private static final int MOST_BYTES_PER_READ = 1 << 30;

    /// Ending a mapping stops every thread for a moment, which costs more than reading a smaller file.
    private static final int FEWEST_BYTES_TO_MAP = 4 << 20;

    private final SeekableByteChannel channel;
    private final boolean local;
    private final long size;
    private @Nullable Arena mapping;

    private InputFile(SeekableByteChannel channel, long size, boolean local) {
        this.channel = channel;
        this.size = size;
        this.local = local;
    }

    public static InputFile open(Path path) throws IOException {
        if (checkIsFile(path).size() == 0) {
            throw new Unreadable("the file is empty");
        }
        SeekableByteChannel channel = Files.newByteChannel(path);
        try {
            return new InputFile(channel, channel.size(), path.getFileSystem().equals(FileSystems.getDefault()));
        } catch (IOException e) {
            channel.close();
            throw unchecked(e);
        }
    }

    public static BasicFileAttributes checkIsFile(Path path) throws IOException {
        BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
        if (attributes.isDirectory()) {
            throw new Unreadable("it is a folder");
        }
        if (!attributes.isRegularFile()) {
            throw new Unreadable("it is not a regular file");
        }
        return attributes;
    }

    /// Opens a file for a result that will close it. If there is no result, it is closed here.
    public static <T> T handOver(Path path, Function<InputFile, T> owner) throws IOException {
        InputFile file = open(path);
        try {
            return owner.apply(file);
        } catch (RuntimeException | Error e) {
            file.close();
            throw e;
        }
    }

    public long size() {
        return size;
    }

    /// Whether a read costs little more than its bytes do. Elsewhere each may be a request over a network.
    public boolean isLocal() {
        return local;
    }

    /// Whether this ASCII text stands at an offset.
    public boolean holds(long offset, String text) {
        return offset >= 0
                && offset <= size - text.length()
                && Arrays.equals(read(offset, text.length()), text.getBytes(US_ASCII));
    }

    public byte[] read(long offset, int length) {
        checkRange(offset, length);
        byte[] bytes = new byte[length];
        read(offset, MemorySegment.ofArray(bytes));
        return bytes;
    }

    /// Fills the whole of `target`.
    public void read(long offset, MemorySegment target) {
        checkRange(offset, target.byteSize());
        try {
            long done = 0;
            while (done < target.byteSize()) {
                long wanted = Math.min(target.byteSize() - done, MOST_BYTES_PER_READ);
                int count = readSome(offset + done, target.asSlice(done, wanted).asByteBuffer());
                if (count < 0) {
                    throw cutShort();
                }
                done += count;
            }
        } catch (IOException e) {
            throw unchecked(e);
        }
    }

    public static Unreadable cutShort() {
        return new Unreadable("it was cut short while it was being read");
    }

    /// All of the file until it is closed, or null if it is small or cannot be mapped. It may be called once.
    @SuppressWarnings("MustBeClosedChecker") // Closing the file closes the arena.
    public @Nullable MemorySegment map() {
        if (!local || size < FEWEST_BYTES_TO_MAP || !(channel instanceof FileChannel file)) {
            return null;
        }
        mapping = Arena.ofShared();
        try {
            return file.map(FileChannel.MapMode.READ_ONLY, 0, size, mapping);
        } catch (IOException | UnsupportedOperationException _) {
            return null;
        }
    }

    /// Raises if the file is mapped and has shrunk, since touching the lost pages would be a fault.
    public InputFile checkMapping() throws IOException {
        if (mapping != null && channel.size() < size) {
            throw cutShort();
        }
        return this;
    }

    private int readSome(long offset, ByteBuffer target) throws IOException {
        if (local && channel instanceof FileChannel positional) {
            return positional.read(target, offset);
        }
        synchronized (channel) {
            return channel.position(offset).read(target);
        }
    }

    /// Interrupting any thread that uses a channel closes it for all.
    private static RuntimeException unchecked(IOException error) {
        return error instanceof ClosedChannelException
                ? QueryCancelledException.interrupted()
                : new UncheckedIOException(error);
    }

    public void checkRange(long offset, long length) {
        if (offset < 0 || length < 0 || length > size - offset) {
            throw new Unreadable("it is truncated or damaged: it refers to bytes past its end");
        }
    }

    @Override
    public void close() {
        try (Arena _ = mapping) {
            mapping = null;
            channel.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
