package io.broadhead.gpu.operator;

import io.broadhead.engine.column.Layout;
import io.broadhead.gpu.codegen.Shader;
import io.broadhead.gpu.primitive.PrefixSums;
import io.broadhead.gpu.runtime.Argument;
import io.broadhead.gpu.runtime.Buffer;
import io.broadhead.gpu.runtime.Count;
import io.broadhead.gpu.runtime.Work;
import io.broadhead.gpu.table.Text;
import java.util.List;

/// Dispatches `text/pack.h`, which moves a piece of a column's strings out of their rooms by lengths, scan and bytes.
///
/// @param starts where each row's bytes go
/// @param total a 64-bit word with the bytes of all
record Packing(ComputedColumn result, Piece piece, Buffer starts, Buffer total) {
    private static final Shader KERNELS = Shader.file("text/pack.h");

    /// Gives each column of strings one more text, of just the size that the piece needs.
    static void pack(Work work, List<ComputedColumn> results, Piece piece, Buffer rooms) {
        var _ = work.scoped(() -> {
            // All are measured before any total is read, and read before any is moved, so there is one round trip.
            List<Packing> packings = results.stream()
                    .filter(result -> result.column().layout() == Layout.VIEW)
                    .map(result -> measure(work, result, piece))
                    .toList();
            long[] sizes = packings.stream()
                    .mapToLong(packing -> work.readLongs(packing.total, 1)[0])
                    .toArray();
            for (int i = 0; i < sizes.length; i++) {
                if (sizes[i] > 0) {
                    packings.get(i).move(work, rooms, sizes[i]);
                }
            }
            return ComputedColumn.textsOf(results);
        });
    }

    private static Packing measure(Work work, ComputedColumn result, Piece piece) {
        Buffer lengths = work.allocateInts(piece.count());
        work.dispatch(KERNELS.kernel("measure_text"), piece.count(), result.column(), piece, lengths);
        return new Packing(result, piece, lengths, PrefixSums.inPlace(work, lengths, Count.of(piece.count())));
    }

    private void move(Work work, Buffer rooms, long size) {
        Buffer text = work.allocate(size);
        Argument number = Argument.word(result.texts().size());
        work.dispatch(KERNELS.kernel("move_text"), piece.count(), result.column(), piece, rooms, starts, text, number);
        result.texts().add(new Text(text, size, null));
    }
}
