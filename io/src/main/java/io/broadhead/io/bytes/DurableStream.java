package io.broadhead.io.bytes;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/// Writes a file that must reach the disk. What it has so far is sent there meanwhile, so little is left to wait for.
final class DurableStream extends OutputStream {
    private static final int BYTES_PER_FORCE = 8 << 20;

    private final FileChannel file;
    private final OutputStream out;
    private CompletableFuture<?> forcing = CompletableFuture.allOf();
    private long unforced;

    /// The caller closes the file.
    DurableStream(FileChannel file) {
        this.file = file;
        this.out = Channels.newOutputStream(file);
    }

    @Override
    public void write(int value) throws IOException {
        out.write(value);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        out.write(bytes, offset, length);
        unforced += length;
        if (unforced >= BYTES_PER_FORCE && forcing.isDone()) {
            awaitForce();
            unforced = 0;
            forcing = CompletableFuture.runAsync(
                    this::force, Thread.ofPlatform().daemon().name("broadhead-flush")::start);
        }
    }

    /// Returns once all bytes are on the disk.
    void finish() throws IOException {
        file.force(false);
        awaitForce();
    }

    private void force() {
        try {
            file.force(false);
        } catch (IOException e) {
            throw new CompletionException(e);
        }
    }

    /// The system reports a failed write only once, so no force's failure may be lost.
    private void awaitForce() throws IOException {
        try {
            var _ = forcing.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof IOException cause ? cause : new IOException(e);
        }
    }
}
