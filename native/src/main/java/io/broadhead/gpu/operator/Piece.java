package io.broadhead.gpu.operator;

import static java.util.Objects.requireNonNull;

import io.broadhead.engine.column.Chunk;
import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.Layout;
import io.broadhead.engine.column.Table;
import io.broadhead.expr.DataType;
import io.broadhead.expr.typed.Term;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// A run of a table's rows that lies in one chunk of each column.
///
/// @param chunks exactly those rows, for each column that kernels read
record Piece(long firstRow, int rows, Map<Term.Column, Chunk> chunks) {
    /// It keeps 32-bit indices safe, scratch small, and a command buffer well short of the time at which
    /// macOS kills one.
    static final int MAX_ROWS = 1 << 22;

    static List<Piece> cut(Table table, List<Term.Column> columns, int maxRows) {
        List<Piece> pieces = new ArrayList<>();
        long start = 0;
        while (start < table.rows()) {
            long end = Math.min(table.rows(), start + maxRows);
            for (Term.Column term : columns) {
                Column column = table.column(term.name());
                end = Math.min(end, column.start(column.chunkOf(start) + 1));
            }
            int rows = (int) (end - start);
            Map<Term.Column, Chunk> chunks = new HashMap<>();
            for (Term.Column term : columns) {
                Column column = table.column(term.name());
                int index = column.chunkOf(start);
                chunks.put(term, column.chunks().get(index).slice((int) (start - column.start(index)), rows));
            }
            pieces.add(new Piece(start, rows, chunks));
            start = end;
        }
        return pieces;
    }

    Chunk chunk(Term.Column column) {
        return requireNonNull(chunks.get(column));
    }

    /// How a chunk of this type holds its rows, which may be codes.
    static Layout layout(Chunk chunk, DataType type) {
        return chunk.codebook() == null ? Layout.of(type) : Layout.INT;
    }
}
