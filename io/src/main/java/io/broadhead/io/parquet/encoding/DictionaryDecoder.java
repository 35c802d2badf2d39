package io.broadhead.io.parquet.encoding;

import io.broadhead.engine.column.Codebook;
import io.broadhead.engine.column.Layout;
import io.broadhead.engine.column.Vec;
import io.broadhead.io.bytes.ByteCursor;
import io.broadhead.io.rows.Validation;
import org.jspecify.annotations.Nullable;

/// Codes of a chunk's dictionary. Strings stay codes, and other values are looked up.
final class DictionaryDecoder implements ValueDecoder {
    private final Codebook dictionary;
    private final HybridDecoder runs;
    private final boolean mayStray;
    private final int[] scratch;

    DictionaryDecoder(ByteCursor page, Codebook dictionary, int[] scratch) {
        int width = page.readByte();
        this.dictionary = dictionary;
        this.runs = new HybridDecoder(page, width);
        this.mayStray = dictionary.size() < 1L << width;
        this.scratch = scratch;
    }

    @Override
    public void read(int start, int @Nullable [] rows, int count, Vec out) {
        boolean text = out.layout() == Layout.VIEW;
        int[] codes = text ? out.ints() : scratch;
        runs.read(start, rows, count, codes);
        if (mayStray) {
            Validation.checkCodes(codes, count, dictionary.size());
        }
        if (text) {
            out.encodeWith(dictionary);
        } else {
            out.lookUp(dictionary, codes, count);
        }
    }
}
