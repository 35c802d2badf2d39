package io.broadhead.io.json;

import static java.util.Objects.requireNonNull;

import io.broadhead.io.bytes.LittleEndian;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// The bytes that led to a member's value when an object was last read at this point: the brace or comma, the key, the
/// colon and any space. Rows mostly repeat them, and then one comparison stands for parsing and looking up the key.
final class Lead {
    private static final int SHORT_BYTES = 3 * Long.BYTES;
    private static final byte[] NONE = {};

    /// Until something is learned, no word matches.
    private long head = 1;
    private long mask;
    private long middle;
    private long tail;
    private byte[] bytes = NONE;
    private int length;
    private @Nullable Node member;
    private Lead next = this;

    int length() {
        return length;
    }

    Node member() {
        return requireNonNull(member);
    }

    /// What is expected after the member's value.
    Lead next() {
        return next;
    }

    /// As [#isAt], but false for more than three words.
    boolean isShortAt(byte[] text, int at) {
        return (LittleEndian.getLong(text, at) & mask) == head
                && (length <= Long.BYTES
                        || (length <= SHORT_BYTES
                                && LittleEndian.getLong(text, at + length - Long.BYTES) == tail
                                && (length <= 2 * Long.BYTES
                                        || LittleEndian.getLong(text, at + Long.BYTES) == middle)));
    }

    boolean isAt(byte[] text, int at) {
        return length <= SHORT_BYTES
                ? isShortAt(text, at)
                : length <= text.length - at && Arrays.equals(text, at, at + length, bytes, 0, length);
    }

    void learn(byte[] text, int from, int to, Node node) {
        member = node;
        next = node.following;
        length = to - from;
        mask = -1L >>> (Long.SIZE - Byte.SIZE * Math.min(length, Long.BYTES));
        head = LittleEndian.getLong(text, from) & mask;
        middle = LittleEndian.getLong(text, from + Long.BYTES);
        tail = LittleEndian.getLong(text, to - Long.BYTES);
        if (length > SHORT_BYTES) {
            bytes = bytes.length < length ? new byte[length] : bytes;
            System.arraycopy(text, from, bytes, 0, length);
        }
    }
}
