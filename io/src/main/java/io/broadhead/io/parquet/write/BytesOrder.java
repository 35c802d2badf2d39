package io.broadhead.io.parquet.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.broadhead.engine.column.ByteRanges;
import io.broadhead.engine.column.Vec;
import java.util.Arrays;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/// The order of strings and binaries by their unsigned bytes, and of big-endian decimals.
final class BytesOrder implements SortOrder {
    private final boolean signed;
    private final boolean text;

    /// The start of a fixed binary or of a JSON text is no value of its type, and so cannot be a bound.
    private final boolean shortens;

    BytesOrder(WrittenLeaf leaf) {
        ConvertedType converted = leaf.element().converted_type;
        this.signed = converted == ConvertedType.DECIMAL;
        this.text = converted == ConvertedType.UTF8;
        this.shortens = leaf.physical() == Type.BYTE_ARRAY && converted != ConvertedType.JSON;
    }

    /// The first words settle nearly all values.
    @Override
    public Range rangeOf(Vec values, int count) {
        byte[] bytes = values.bytes();
        long[] spans = values.withSpans(count).longs();
        long flip = signed ? 0 : Long.MIN_VALUE;
        long least = spans[0];
        long greatest = least;
        long leastStart = word(bytes, least, 0) ^ flip;
        long greatestStart = leastStart;
        for (int i = 1; i < count; i++) {
            long span = spans[i];
            long start = word(bytes, span, 0) ^ flip;
            if (start < leastStart || (start == leastStart && continuesLower(bytes, span, least))) {
                least = span;
                leastStart = start;
            } else if (start > greatestStart || (start == greatestStart && continuesLower(bytes, greatest, span))) {
                greatest = span;
                greatestStart = start;
            }
        }
        return new Range(key(bytes, least), key(bytes, greatest));
    }

    /// Eight bytes of a value as a big-endian word, with zeros past its end.
    private static long word(byte[] bytes, long span, int at) {
        return Long.reverseBytes(ByteRanges.word(bytes, Vec.offset(span) + at, Vec.length(span) - at));
    }

    /// Whether one value is less than another that has the same first word, as far as their keys go.
    private static boolean continuesLower(byte[] bytes, long a, long b) {
        int shared = Math.min(Math.min(Vec.length(a), Vec.length(b)), MOST_BYTES + 1);
        for (int at = Long.BYTES; at < shared; at += Long.BYTES) {
            long first = word(bytes, a, at);
            long second = word(bytes, b, at);
            if (first != second) {
                return Long.compareUnsigned(first, second) < 0;
            }
        }
        return Vec.length(a) < Vec.length(b);
    }

    private byte[] key(byte[] bytes, long span) {
        int offset = Vec.offset(span);
        return plain(Arrays.copyOfRange(bytes, offset, offset + Math.min(Vec.length(span), MOST_BYTES + 1)));
    }

    /// This is its own inverse.
    @Override
    public byte[] plain(byte[] key) {
        byte[] value = key.clone();
        if (signed) {
            value[0] ^= Byte.MIN_VALUE;
        }
        return value;
    }

    @Override
    public @Nullable Range bounds(Range range) {
        boolean leastFits = range.least().length <= MOST_BYTES;
        boolean greatestFits = range.greatest().length <= MOST_BYTES;
        if (!shortens) {
            return leastFits && greatestFits ? range : null;
        }
        byte[] greatest = greatestFits
                ? range.greatest()
                : text ? textAfter(shorten(range.greatest())) : bytesAfter(shorten(range.greatest()));
        return greatest == null ? null : new Range(leastFits ? range.least() : shorten(range.least()), greatest);
    }

    /// Text is cut between characters.
    private byte[] shorten(byte[] key) {
        int length = MOST_BYTES;
        while (text && (key[length] & 0xC0) == 0x80) {
            length--;
        }
        return Arrays.copyOf(key, length);
    }

    /// The least value that is greater than all with this start, if there is one.
    private static byte @Nullable [] bytesAfter(byte[] start) {
        for (int last = start.length - 1; last >= 0; last--) {
            if (start[last] != -1) {
                byte[] after = Arrays.copyOf(start, last + 1);
                after[last]++;
                return after;
            }
        }
        return null;
    }

    /// The same, among valid texts.
    private static byte @Nullable [] textAfter(byte[] start) {
        int[] characters = new String(start, UTF_8).codePoints().toArray();
        for (int last = characters.length - 1; last >= 0; last--) {
            if (characters[last] != Character.MAX_CODE_POINT) {
                int next = characters[last] + 1;
                characters[last] = next == Character.MIN_SURROGATE ? Character.MAX_SURROGATE + 1 : next;
                return new String(characters, 0, last + 1).getBytes(UTF_8);
            }
        }
        return null;
    }
}
