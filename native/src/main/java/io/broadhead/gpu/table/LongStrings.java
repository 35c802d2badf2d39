package io.broadhead.gpu.table;

import io.broadhead.gpu.codegen.Shader;
import io.broadhead.gpu.primitive.PrefixSums;
import io.broadhead.gpu.runtime.Argument;
import io.broadhead.gpu.runtime.Buffer;
import io.broadhead.gpu.runtime.Count;
import io.broadhead.gpu.runtime.Work;
import java.util.List;

/// Strings that have been measured, so that `text/pack.h` can move them into a text with no gaps.
///
/// @param rooms where they lie, unless there are `texts`
/// @param starts where each row's bytes go
/// @param total a 64-bit word with the bytes of all
public record LongStrings(Piece piece, Buffer rooms, List<Text> texts, Buffer starts, Buffer total) {
    private static final Shader KERNELS = Shader.file("text/pack.h");

    /// All those of a column that do not fit their views.
    static LongStrings of(Work work, DeviceColumn column, Count rows) {
        Buffer starts = work.allocateInts(rows.most());
        work.dispatch(KERNELS.kernel("measure_long_strings"), rows.most(), column, rows, starts);
        Buffer total = PrefixSums.inPlace(work, starts, rows);
        return new LongStrings(
                new Piece(0, rows.most(), rows), Buffer.NONE, column.stored().texts(), starts, total);
    }

    /// Those of a piece that a kernel of `text/room.h` has left in its rooms.
    public static LongStrings inRooms(Work work, NewColumn column, Piece piece, Buffer rooms) {
        Buffer starts = work.allocateInts(piece.count());
        work.dispatch(KERNELS.kernel("measure_rooms"), piece.count(), column, piece, starts);
        Buffer total = PrefixSums.inPlace(work, starts, Count.of(piece.count()));
        return new LongStrings(piece, rooms, List.of(), starts, total);
    }

    /// Their bytes, which takes a round trip unless no dispatch waits.
    public long size(Work work) {
        return work.readLongs(total, 1)[0];
    }

    /// Copies them into a new text of their [#size], and points their views to it by its number.
    public Text move(Work work, NewColumn views, long size, int number) {
        Text text = new Text(work.allocate(size), size, null);
        work.dispatch(
                KERNELS.kernel("move_text"),
                piece.count(),
                views,
                piece,
                rooms,
                Argument.array(texts),
                starts,
                text,
                Argument.word(number));
        return text;
    }
}
