package io.broadhead.io.parquet.encoding;

import io.broadhead.engine.column.Layout;
import io.broadhead.engine.column.Vec;
import io.broadhead.io.bytes.LittleEndian;
import io.broadhead.io.bytes.Unreadable;
import io.broadhead.io.rows.Validation;
import java.util.Arrays;

/// Unscaled decimals as two's complement numbers of any length, most significant byte first.
final class BigEndianDecimals {
    private static final int LONGEST_BYTES = 32;

    private BigEndianDecimals() {}

    /// The number in 1 to 8 bytes.
    static long word(byte[] bytes, int offset, int length) {
        return Long.reverseBytes(LittleEndian.getLong(bytes, offset)) >> (Long.SIZE - Byte.SIZE * length);
    }

    /// Sets a row, after [Vec#clearText].
    static void read(byte[] bytes, int offset, int length, Vec out, int row) {
        Unreadable.check(length > 0, "a decimal has no bytes");
        if (out.layout() == Layout.VIEW) {
            readLongest(bytes, offset, length, out, row);
            return;
        }
        int lowLength = Math.min(length, Long.BYTES);
        int highLength = Math.min(length - lowLength, Long.BYTES);
        int extra = length - lowLength - highLength;
        long low = word(bytes, offset + length - lowLength, lowLength);
        long high = highLength == 0 ? low >> 63 : word(bytes, offset + extra, highLength);
        boolean fits = out.layout() == Layout.WIDE || high == low >> 63;
        for (int i = 0; i < extra; i++) {
            fits &= bytes[offset + i] == high >> 63;
        }
        if (!fits) {
            throw Validation.misfit(out.type());
        }
        out.setWords(row, low, high);
    }

    /// In memory the sign is flipped, so that the bytes order as the values do.
    private static void readLongest(byte[] bytes, int offset, int length, Vec out, int row) {
        int kept = Math.min(length, LONGEST_BYTES);
        int first = offset + length - kept;
        byte sign = (byte) (bytes[first] >> 7);
        for (int i = offset; i < first; i++) {
            if (bytes[i] != sign) {
                throw Validation.misfit(out.type());
            }
        }
        int at = out.claimText(LONGEST_BYTES);
        Arrays.fill(out.bytes(), at, at + LONGEST_BYTES - kept, sign);
        System.arraycopy(bytes, first, out.bytes(), at + LONGEST_BYTES - kept, kept);
        out.bytes()[at] ^= Byte.MIN_VALUE;
        out.longs()[row] = Vec.span(at, LONGEST_BYTES);
    }
}
