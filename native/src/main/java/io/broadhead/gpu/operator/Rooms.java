package io.broadhead.gpu.operator;

import io.broadhead.engine.column.Layout;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.gpu.codegen.Shader;
import io.broadhead.gpu.primitive.PrefixSums;
import io.broadhead.gpu.runtime.Argument;
import io.broadhead.gpu.runtime.Buffer;
import io.broadhead.gpu.runtime.Count;
import io.broadhead.gpu.runtime.Declined;
import io.broadhead.gpu.runtime.Work;
import io.broadhead.gpu.table.Inputs;
import io.broadhead.gpu.table.LongStrings;
import io.broadhead.gpu.table.Piece;
import io.broadhead.gpu.table.Text;
import java.util.List;

/// Runs a kernel of `text/room.h`, whose terms write, over a table a piece at a time.
///
/// The rows of a piece first say how much room they need. A scan lays the rooms out, and the kernel runs again until no
/// row asks for more. The strings that are results are then [moved][LongStrings] out, and the rooms serve
/// the next piece.
final class Rooms {
    /// The rows in a word of a bitmap.
    private static final int FEWEST_ROWS = Integer.SIZE;

    private static final int MOST_ROWS = 1 << 22;

    /// What the rooms of a piece may take together, unless it has the fewest rows.
    private static final long MOST_BYTES = 1 << 28;

    /// They also take no more than one of so many parts of what the query may still reserve.
    private static final int PARTS_OF_MEMORY = 8;

    private final Work work;
    private final Shader.Kernel kernel;
    private final Inputs inputs;
    private final List<ComputedColumn> results;
    private final int capacity;
    private final long mostBytes;
    private Buffer starts;
    private Buffer wanted;
    private Buffer rooms = Buffer.NONE;
    private long roomBytes;

    private Rooms(Work work, Shader.Kernel kernel, Inputs inputs, List<ComputedColumn> results, int rows) {
        this.work = work;
        this.kernel = kernel;
        this.inputs = inputs;
        this.results = results;
        this.capacity = Math.min(rows, MOST_ROWS);
        MemoryBudget memory = work.context().memory();
        long unreserved = memory.limit().orElse(Long.MAX_VALUE) - memory.reserved();
        this.mostBytes = Math.clamp(unreserved / PARTS_OF_MEMORY, 1, MOST_BYTES);
        this.starts = work.allocateInts(capacity + 1L);
        this.wanted = work.allocateInts(capacity + 1L);
    }

    /// @throws Declined if 32 neighbouring rows need more room than a view's offset reaches
    static void compute(Work work, Shader.Kernel kernel, Inputs inputs, Count rows, List<ComputedColumn> results) {
        var _ = work.scoped(() -> {
            new Rooms(work, kernel, inputs, results, rows.most()).computeAll(rows);
            return ComputedColumn.textsOf(results);
        });
    }

    private void computeAll(Count rows) {
        for (int first = 0, count = capacity; first < rows.most(); ) {
            Piece piece = new Piece(first, Math.min(count, rows.most() - first), rows);
            long bytes = write(piece);
            if (fits(piece, bytes)) {
                pack(piece);
                first += piece.count();
            }
            // The aim is short of the limit, so that rows which are a little longer need no second try.
            long fitting = piece.count() * (mostBytes / 4 * 3) / Math.max(bytes, 1);
            count = Math.clamp(fitting, FEWEST_ROWS, MOST_ROWS) / FEWEST_ROWS * FEWEST_ROWS;
        }
    }

    private boolean fits(Piece piece, long bytes) {
        return bytes <= mostBytes || piece.count() <= FEWEST_ROWS;
    }

    /// Gives the bytes that the piece's rooms take. It has been computed if they [fit][#fits].
    private long write(Piece piece) {
        Argument columns = ComputedColumn.columnsOf(results);
        for (long given = 0; ; ) {
            Argument layout = Argument.struct(List.of(rooms, given == 0 ? Buffer.NONE : starts, wanted));
            work.dispatch(kernel, piece.count() + 1L, inputs, piece, layout, columns);
            long bytes = PrefixSums.settled(work, wanted, Count.of(piece.count() + 1));
            if (bytes == given || !fits(piece, bytes)) {
                return bytes;
            }
            makeRooms(bytes);
            Buffer spare = starts;
            starts = wanted;
            wanted = spare;
            given = bytes;
        }
    }

    /// Gives each column of strings one more text, of just the size that the piece needs.
    private void pack(Piece piece) {
        List<ComputedColumn> strings = results.stream()
                .filter(result -> result.column().layout() == Layout.VIEW)
                .toList();
        var _ = work.scoped(() -> {
            // All are measured before any size is read, and read before any is moved, so there is one round trip.
            List<LongStrings> measured = strings.stream()
                    .map(result -> LongStrings.inRooms(work, result.column(), piece, rooms))
                    .toList();
            long[] sizes = measured.stream().mapToLong(each -> each.size(work)).toArray();
            for (int i = 0; i < sizes.length; i++) {
                List<Text> texts = strings.get(i).texts();
                if (sizes[i] > 0) {
                    texts.add(measured.get(i).move(work, strings.get(i).column(), sizes[i], texts.size()));
                }
            }
            return ComputedColumn.textsOf(results);
        });
    }

    /// Growth is by doubling, since the smaller buffers last until the table is done.
    private void makeRooms(long bytes) {
        if (bytes > Integer.MAX_VALUE) {
            throw new Declined("a few rows need more than 2 GiB for their text");
        }
        if (bytes > roomBytes) {
            roomBytes = Math.max(bytes, Math.min(2 * roomBytes, mostBytes));
            rooms = work.allocate(roomBytes);
        }
    }
}
