package io.broadhead.io.bytes;

/// The bytes of a file from `start` up to `end`.
public record ByteRange(long start, long end) {
    public long length() {
        return end - start;
    }
}
