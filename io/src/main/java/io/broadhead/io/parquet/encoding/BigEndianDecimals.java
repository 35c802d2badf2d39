package io.broadhead.io.parquet.encoding;

import io.broadhead.engine.column.Layout;
import io.broadhead.engine.column.Vec;
import io.broadhead.io.bytes.LittleEndian;
import io.broadhead.io.bytes.Unreadable;
import io.broadhead.io.rows.Validation;

/// Unscaled decimals as two's complement numbers of any length, most significant byte first.
final class BigEndianDecimals {
    private BigEndianDecimals() {}

    /// The number in 1 to 8 bytes.
    static long word(byte[] bytes, int offset, int length) {
        return Long.reverseBytes(LittleEndian.getLong(bytes, offset)) >> (Long.SIZE - Byte.SIZE * length);
    }

    static void read(byte[] bytes, int offset, int length, Vec out, int row) {
        Unreadable.check(length > 0, "a decimal has no bytes");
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
}
