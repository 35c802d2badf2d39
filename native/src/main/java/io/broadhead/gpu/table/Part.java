package io.broadhead.gpu.table;

import io.broadhead.expr.scalar.Words;
import io.broadhead.gpu.runtime.Argument;
import io.broadhead.gpu.runtime.Buffer;

/// Stored rows that lie together, as `Part` in `column.h`, which describes the members.
record Part(int firstRow, Buffer values, Buffer validity, int firstBit, Buffer entries, Buffer codes, int firstText)
        implements Argument {
    @Override
    public void writeTo(Words words) {
        words.word(firstRow);
        words.address(values);
        words.address(validity);
        words.word(firstBit);
        words.address(entries);
        words.address(codes);
        words.word(firstText);
    }
}
