package io.broadhead.io.json;

import static java.util.Objects.requireNonNull;

import io.broadhead.io.bytes.LittleEndian;
import org.jspecify.annotations.Nullable;

/// The bytes that led to a member's value when an object was last read at this point: the brace or comma, the key, the
/// colon and any space. Rows mostly repeat them, and then one comparison stands for parsing and looking up the key.
final class Lead {
    private static final byte[] NONE = {};

    /// Until something is learned, no word matches.
    private long head = 1;
    private long mask;
    private long tail;
    private byte[] bytes = NONE;
    private int length;
    private @Nullable Node member;

    int length() {
        return length;
    }

    Node member() {
        return requireNonNull(member);
    }

    boolean isAt(byte[] text, int at) {
        return (LittleEndian.getLong(text, at) & mask) == head
                && (length <= Long.BYTES
                        || ((length <= 2 * Long.BYTES || hasMiddle(text, at))
                                && LittleEndian.getLong(text, at + length - Long.BYTES) == tail));
    }

    /// A word is read only once the one before has matched, which keeps within the text's margin.
    private boolean hasMiddle(byte[] text, int at) {
        for (int i = Long.BYTES; i < length - Long.BYTES; i += Long.BYTES) {
            if (LittleEndian.getLong(text, at + i) != LittleEndian.getLong(bytes, i)) {
                return false;
            }
        }
        return true;
    }

    void learn(byte[] text, int from, int to, Node node) {
        member = node;
        length = to - from;
        mask = -1L >>> (Long.SIZE - Byte.SIZE * Math.min(length, Long.BYTES));
        head = LittleEndian.getLong(text, from) & mask;
        tail = LittleEndian.getLong(text, to - Long.BYTES);
        if (length > 2 * Long.BYTES) {
            bytes = bytes.length < length ? new byte[length] : bytes;
            System.arraycopy(text, from, bytes, 0, length);
        }
    }
}
