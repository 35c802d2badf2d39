package io.broadhead.expr.body;

/// What the functions that make new text share.
///
/// Their bodies are *writers*. A writer's last two parameters are `byte[] out, int at`. It writes from `at` on and
/// gives the index at which its text ends, which must be within the room that was asked for it. It may leave rubbish
/// in the [#SLACK] bytes after that room, so it can write a word at a time.
public final class Texts {
    public static final int SLACK = 32;

    /// The most bytes that a function may make for one row.
    public static final int LONGEST = 1 << 30;

    /// A bound on a row's new text that is at most this need not be tight.
    public static final int LOOSE_ROOM = 1 << 16;

    private Texts() {}

    /// The writer that copies a string.
    public static int copy(byte[] text, int offset, int length, byte[] out, int at) {
        return Bytes.copy(text, offset, length, out, at);
    }

    /// The writer of up to eight bytes, which are a little-endian word.
    public static int letters(long word, int count, byte[] out, int at) {
        Bytes.setWord(out, at, word);
        return at + count;
    }

    /// The word for [#letters] of a string of up to eight bytes.
    public static long word(byte[] text, int offset, int length) {
        return length == 0 ? 0 : Bytes.word(text, offset, length);
    }

    /// Room for a text that grows by at most a factor and a constant.
    public static long room(int length, int times, int extra) {
        return (long) length * times + extra;
    }

    public static int offset(long span) {
        return (int) (span >>> 32);
    }

    public static int length(long span) {
        return (int) span;
    }
}
