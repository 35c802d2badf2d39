package io.broadhead.gpu.table;

import io.broadhead.expr.scalar.Words;
import io.broadhead.gpu.runtime.Argument;
import io.broadhead.gpu.runtime.Count;

/// Rows whose text is made together, as `Piece` in `text/piece.h`.
///
/// @param rows those of the whole table
public record Piece(int first, int count, Count rows) implements Argument {
    @Override
    public void writeTo(Words words) {
        words.word(first);
        words.word(count);
        rows.writeTo(words);
    }
}
