package io.broadhead.engine.nested;

import static io.broadhead.engine.nested.KeyFormat.*;

import io.broadhead.engine.column.Elements;
import io.broadhead.engine.column.Vec;
import io.broadhead.expr.DataType;
import io.broadhead.expr.body.Floats;

/// Reads values back from the [KeyFormat].
final class KeyDecoder implements VectorBody {
    private byte[] bytes = {};
    private int at;

    @Override
    public void apply(Vec[] arguments, int count, Vec out, Failures failures) {
        Vec keys = arguments[0];
        bytes = keys.bytes();
        for (int row = 0; row < count; row++) {
            if (!keys.isNull(row)) {
                at = Vec.offset(keys.spanAt(row));
                read(out, row);
            }
        }
    }

    private void read(Vec out, int row) {
        if (bytes[at] == NULL) {
            at++;
            out.setNull(row);
            return;
        }
        out.setValid(row);
        switch (out.layout()) {
            case STRUCT -> {
                at++;
                for (int i = 0; i < out.fieldCount(); i++) {
                    read(out.field(i), row);
                }
            }
            case LIST -> readList(out, row);
            case VIEW -> readText(out, row);
            case WIDE -> {
                long high = word();
                out.setWords(row, word() ^ Long.MIN_VALUE, high);
            }
            case BIT, BYTE, SHORT, INT, LONG -> readWord(out, row);
        }
    }

    private void readWord(Vec out, int row) {
        switch (out.type()) {
            case DataType.Floating(int bits) -> {
                long word = word();
                double value = word == Long.MAX_VALUE ? Double.NaN : Double.longBitsToDouble(Floats.flipNegative(word));
                out.setWords(
                        row,
                        bits == 32 ? Float.floatToRawIntBits((float) value) : Double.doubleToRawLongBits(value),
                        0);
            }
            default -> out.setWords(row, out.type().equals(DataType.UINT64) ? word() ^ Long.MIN_VALUE : word(), 0);
        }
    }

    private void readList(Vec out, int row) {
        Elements elements = out.elements();
        int first = elements.claim(0);
        for (at++; bytes[at] != END; ) {
            read(elements.own(), elements.claim(1));
        }
        at++;
        out.longs()[row] = Vec.span(first, elements.claim(0) - first);
    }

    private void readText(Vec out, int row) {
        out.longs()[row] = 0;
        for (at++; bytes[at] != END; at++) {
            int to = out.extendText(row, 1);
            out.bytes()[to] = bytes[at] == ESCAPE ? (byte) (bytes[++at] - 1) : bytes[at];
        }
        at++;
    }

    private long word() {
        int tag = bytes[at++];
        long word = tag < ZERO ? -1 : 0;
        for (int digits = tag < ZERO ? ZERO - 1 - tag : tag - ZERO; digits > 0; digits--) {
            word = word << DIGIT_BITS | bytes[at++];
        }
        return word;
    }
}
