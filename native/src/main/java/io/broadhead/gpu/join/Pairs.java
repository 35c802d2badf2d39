package io.broadhead.gpu.join;

import io.broadhead.expr.scalar.Words;
import io.broadhead.gpu.codegen.Shader;
import io.broadhead.gpu.runtime.Argument;
import io.broadhead.gpu.runtime.Buffer;
import io.broadhead.gpu.runtime.Count;
import io.broadhead.gpu.runtime.NoRoom;
import io.broadhead.gpu.runtime.Work;
import io.broadhead.gpu.sort.RadixSort;
import io.broadhead.gpu.table.DeviceTable;
import io.broadhead.gpu.table.Picks;
import java.util.List;

/// Rows of the two sides that go together. Both lists have one length.
record Pairs(Picks probing, Picks held) implements Argument {
    static final Shader KERNELS = Shader.file("join/pairs.h");

    /// Its two row numbers, and as much again for whatever reads the rows.
    private static final int BYTES_PER_PAIR = 4 * Integer.BYTES;

    /// @throws NoRoom if the device has no room for so many
    static void requireRoom(Work work, long count) {
        if (count > DeviceTable.MOST_ROWS || !work.fits(BYTES_PER_PAIR * count)) {
            throw new NoRoom("the join gives " + count + " rows, which are too many for the device");
        }
    }

    static Pairs allocate(Work work, long count, boolean lacksProbing, boolean lacksHeld) {
        requireRoom(work, count);
        Count rows = Count.of((int) count);
        return new Pairs(
                new Picks(work.allocateInts(count), rows, lacksProbing),
                new Picks(work.allocateInts(count), rows, lacksHeld));
    }

    /// The pairs of each part in turn.
    static Pairs concat(Work work, List<Pairs> parts) {
        if (parts.size() == 1) {
            return parts.getFirst();
        }
        Pairs all = allocate(
                work,
                parts.stream().mapToLong(part -> part.count().most()).sum(),
                parts.stream().anyMatch(part -> part.probing.hasNulls()),
                parts.stream().anyMatch(part -> part.held.hasNulls()));
        Count earlier = Count.of(0);
        for (Pairs part : parts) {
            Count total = work.counter(earlier.most() + part.count().most());
            append(work, part.probing, all.probing, earlier, total);
            append(work, part.held, all.held, earlier, total);
            earlier = total;
        }
        return new Pairs(
                new Picks(all.probing.rows(), earlier, all.probing.hasNulls()),
                new Picks(all.held.rows(), earlier, all.held.hasNulls()));
    }

    private static void append(Work work, Picks added, Picks to, Count earlier, Count total) {
        work.dispatch(
                KERNELS.kernel("append_rows"),
                Math.max(1, added.count().most()),
                added,
                earlier,
                to.rows(),
                total.exact());
    }

    /// The stable order of some row numbers of a table. A row of nulls comes last.
    static Picks order(Work work, Picks numbers, Count tableRows) {
        int bits = Integer.SIZE - (numbers.hasNulls() ? 0 : Integer.numberOfLeadingZeros(tableRows.most()));
        return RadixSort.byInts(work, numbers.rows(), bits, numbers.count());
    }

    Count count() {
        return probing.count();
    }

    Pairs pick(Work work, Picks picks) {
        return new Pairs(probing.then(work, picks), held.then(work, picks));
    }

    /// These, and then each held row that is in none of them, beside a row of nulls.
    Pairs withUnmatchedHeld(Work work, Count heldRows) {
        return work.scoped(() -> {
            // The partner is the pair's number, since its probing row may be none.
            Picks unmatched =
                    Partners.none(work, heldRows).note(work, held, Buffer.NONE).list(work, false);
            return concat(
                    work,
                    List.of(
                            this,
                            new Pairs(Partners.none(work, unmatched.count()).picks(), unmatched)));
        });
    }

    @Override
    public void writeTo(Words words) {
        probing.writeTo(words);
        held.writeTo(words);
    }
}
