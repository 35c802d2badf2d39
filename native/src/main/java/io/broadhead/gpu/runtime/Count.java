package io.broadhead.gpu.runtime;

/// A number of rows that may be known only on the device, so that a dispatch can follow the one that finds it with no
/// round trip. It is `Count` in `threads.h`.
///
/// @param most what it cannot exceed, by which buffers and dispatches are sized
/// @param exact a 32-bit word that holds it, or [Buffer#NONE] if it is `most`
public record Count(int most, Buffer exact) implements Argument {
    public static Count of(int rows) {
        return new Count(rows, Buffer.NONE);
    }

    @Override
    public void writeTo(Words words) {
        words.word(most);
        words.address(exact);
    }
}
