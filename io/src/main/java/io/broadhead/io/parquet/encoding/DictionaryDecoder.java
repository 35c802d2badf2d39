package io.broadhead.io.parquet.encoding;

import io.broadhead.engine.column.Codebook;
import io.broadhead.engine.column.Layout;
import io.broadhead.engine.column.Vec;
import io.broadhead.io.bytes.ByteCursor;
import io.broadhead.io.rows.Validation;
import org.jspecify.annotations.Nullable;

/// Codes of a chunk's dictionary. Strings stay codes, and other values are looked up.
final class DictionaryDecoder implements ValueDecoder {
    /// Unpacking one code on its own costs about as much as this many in bulk.
    private static final int BULK_ADVANTAGE = 4;

    private final Codebook dictionary;
    private final HybridDecoder runs;
    private final boolean mayStray;
    private final int[] codes;

    /// The arrays of `dictionary` are no longer than it is, unless it is empty.
    DictionaryDecoder(ByteCursor page, Codebook dictionary, int[] scratch) {
        if (dictionary.size() == 0) {
            throw Validation.strayCode();
        }
        int width = page.readByte();
        this.dictionary = dictionary;
        this.runs = new HybridDecoder(page, width);
        this.mayStray = dictionary.size() < 1L << width;
        this.codes = scratch;
    }

    @Override
    public void read(int start, int @Nullable [] rows, int count, Vec out) {
        try {
            if (rows == null && count > 0 && (out.layout().inInts() || out.layout() == Layout.LONG)) {
                runs.readAll(start, count, entriesInto(out));
            } else {
                readThroughCodes(start, rows, count, out);
            }
        } catch (ArrayIndexOutOfBoundsException _) {
            // The JVM's bounds checks are all the checking that codes need when they are looked up.
            throw Validation.strayCode();
        }
    }

    private CodeTarget entriesInto(Vec out) {
        return out.layout().inInts()
                ? new CodeTarget.Ints(dictionary.values().ints(), out.ints())
                : new CodeTarget.Longs(dictionary.values().longs(), out.longs());
    }

    private void readThroughCodes(int start, int @Nullable [] rows, int count, Vec out) {
        boolean bulk = rows != null && count > 0 && rows[count - 1] < BULK_ADVANTAGE * count;
        int[] picks = bulk ? rows : null;
        boolean text = out.layout() == Layout.VIEW;
        if (picks != null) {
            runs.read(start, null, picks[count - 1] + 1, codes);
        } else {
            runs.read(start, rows, count, text ? out.ints() : codes);
        }
        if (text) {
            keepCodes(picks, count, out);
        } else {
            lookUp(picks, count, out);
        }
    }

    private void keepCodes(int @Nullable [] picks, int count, Vec out) {
        int[] kept = out.ints();
        if (picks != null) {
            for (int i = 0; i < count; i++) {
                kept[i] = codes[picks[i]];
            }
        }
        if (mayStray) {
            Validation.checkCodes(kept, count, dictionary.size());
        }
        out.encodeWith(dictionary);
    }

    private void lookUp(int @Nullable [] picks, int count, Vec out) {
        Vec entries = dictionary.values();
        if (out.layout().inInts()) {
            lookUp(entries.ints(), codes, picks, count, out.ints());
        } else {
            lookUp(entries.longs(), codes, picks, count, out.longs());
        }
        if (out.layout() == Layout.WIDE) {
            lookUp(entries.highs(), codes, picks, count, out.highs());
        }
    }

    private static void lookUp(int[] entries, int[] codes, int @Nullable [] picks, int count, int[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = entries[codes[picks == null ? i : picks[i]]];
        }
    }

    private static void lookUp(long[] entries, int[] codes, int @Nullable [] picks, int count, long[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = entries[codes[picks == null ? i : picks[i]]];
        }
    }
}
