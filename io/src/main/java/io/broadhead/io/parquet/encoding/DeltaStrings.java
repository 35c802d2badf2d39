package io.broadhead.io.parquet.encoding;

import io.broadhead.io.bytes.ByteCursor;
import io.broadhead.io.bytes.LittleEndian;
import io.broadhead.io.bytes.Unreadable;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/// `DELTA_LENGTH_BYTE_ARRAY`, which is all the lengths and then all the bytes, and `DELTA_BYTE_ARRAY`, which
/// first says how long a prefix each value shares with the one before.
final class DeltaStrings {
    private DeltaStrings() {}

    static ByteCursor toPlain(StoredType stored, ByteCursor page, int count, boolean prefixed, PageBuffers buffers) {
        byte[] prefixes = prefixed
                ? DeltaIntegers.toPlain(page, count, Integer.BYTES, buffers.prefixes)
                        .array()
                : null;
        byte[] suffixes = DeltaIntegers.toPlain(page, count, Integer.BYTES, buffers.suffixes)
                .array();
        int header = stored.physical() == Type.BYTE_ARRAY ? Integer.BYTES : 0;
        long size = 0;
        long previous = 0;
        for (int i = 0; i < count; i++) {
            int prefix = length(prefixes, i);
            int suffix = length(suffixes, i);
            Unreadable.check(
                    prefix >= 0
                            && prefix <= previous
                            && suffix >= 0
                            && suffix <= page.remaining()
                            && (header > 0 || prefix + suffix == stored.length()),
                    "a string has an impossible length");
            previous = (long) prefix + suffix;
            size += header + previous;
        }
        byte[] out = buffers.rewritten.take(size);
        int before = 0;
        int end = 0;
        for (int i = 0; i < count; i++) {
            int prefix = length(prefixes, i);
            int suffix = length(suffixes, i);
            LittleEndian.setInt(out, end, prefix + suffix);
            System.arraycopy(out, before, out, end + header, prefix);
            System.arraycopy(page.array(), page.skip(suffix), out, end + header + prefix, suffix);
            before = end + header;
            end = before + prefix + suffix;
        }
        return new ByteCursor(out, 0, end);
    }

    private static int length(byte @Nullable [] lengths, int index) {
        return lengths == null ? 0 : LittleEndian.getInt(lengths, Integer.BYTES * index);
    }
}
