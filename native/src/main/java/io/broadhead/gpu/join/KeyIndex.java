package io.broadhead.gpu.join;

import io.broadhead.engine.column.Layout;
import io.broadhead.expr.scalar.Words;
import io.broadhead.gpu.codegen.Shader;
import io.broadhead.gpu.hash.KeyColumns;
import io.broadhead.gpu.primitive.Fill;
import io.broadhead.gpu.primitive.SharedRows;
import io.broadhead.gpu.runtime.Argument;
import io.broadhead.gpu.runtime.Buffer;
import io.broadhead.gpu.runtime.Count;
import io.broadhead.gpu.runtime.Work;
import io.broadhead.gpu.table.DeviceColumn;
import io.broadhead.gpu.table.DeviceTable;
import io.broadhead.gpu.table.Dictionary;
import io.broadhead.gpu.table.Picks;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/// Finds held rows by their keys, as `KeyIndex` in `join/index.h`. Building it takes no round trip.
///
/// One integer key whose values lie close together indexes the slots directly, and any other keys are hashed. With no
/// keys, every row has the same.
///
/// @param owners for each held row, the one row that stands for all with its keys
record KeyIndex(KeyColumns keys, Buffer shape, Buffer slots, Picks owners) implements Argument {
    static final Shader KERNELS = Shader.file("join/build.h");

    /// As `SLOTS_PER_ROW` in the kernels.
    private static final long FEWEST_SLOTS_PER_ROW = 4;

    /// Past this, clearing the slots costs more than hashing would.
    private static final long MOST_SLOTS_PER_ROW = 64;

    private static final Set<Layout> ONE_WORD =
            EnumSet.of(Layout.BIT, Layout.BYTE, Layout.SHORT, Layout.INT, Layout.LONG);
    private static final long SPARE_SLOTS = 256;
    private static final long MOST_SLOTS = 2L * DeviceTable.MOST_ROWS;

    /// @param unfiltered how many rows there were before any filter, since their keys may have been dense
    /// @param repeats a word of zero, which is set if two rows have the same keys
    static KeyIndex build(Work work, List<DeviceColumn> columns, Count rows, int unfiltered, Buffer repeats) {
        KeyColumns keys = new KeyColumns(
                columns.stream().map(column -> column.gathered(work, rows)).toList());
        boolean mayBeDense = columns.size() == 1
                && ONE_WORD.contains(Layout.of(columns.getFirst().type()));
        long wanted = FEWEST_SLOTS_PER_ROW * (mayBeDense ? unfiltered : rows.most());
        long room = Math.min(Math.min(wanted, MOST_SLOTS_PER_ROW * rows.most()) + SPARE_SLOTS, MOST_SLOTS);
        int groups = mayBeDense ? SharedRows.threads(rows.most()) / Work.GROUP_SIZE : 0;
        Buffer bounds = work.allocateLongs(2L * groups);
        KeyIndex index = new KeyIndex(
                keys,
                work.words(0, 0, 0),
                Fill.ints(work, room, Picks.NO_ROW),
                new Picks(work.allocateInts(rows.most()), rows, false));
        work.dispatch(
                KERNELS.kernel("bound_keys"),
                (long) groups * Work.GROUP_SIZE,
                keys,
                rows,
                Argument.word(groups),
                bounds);
        work.dispatch(
                KERNELS.kernel("choose_shape"),
                1,
                bounds,
                Argument.word(groups),
                rows,
                Argument.word(room),
                index.shape);
        work.dispatch(
                KERNELS.kernel("insert_rows"), rows.most(), index, index.slots, rows, index.owners.rows(), repeats);
        return index;
    }

    /// The owner of each probing row's keys. One encoded key is looked up once for each entry of its dictionary.
    Partners find(Work work, List<DeviceColumn> probing, Count rows) {
        if (probing.size() == 1
                && probing.getFirst().stored().dictionary() instanceof Dictionary dictionary
                && dictionary.size() < rows.most()) {
            DeviceColumn key = probing.getFirst();
            Partners ofEntries = find(work, List.of(key.entries()), Count.of(dictionary.size()));
            return new Partners(key.followCodes(work, rows, ofEntries.others(), Picks.NO_ROW), rows);
        }
        Buffer found = work.allocateInts(rows.most());
        work.dispatch(KERNELS.kernel("find_owners"), rows.most(), this, new KeyColumns(probing), rows, found);
        return new Partners(found, rows);
    }

    /// All held rows with each probing row's keys, in their order. Sorting by owner brings them together, so no thread
    /// follows a chain.
    Ranges rowsOf(Work work, Partners found) {
        return rowsOf(work, found, Pairs.order(work, owners, owners.count()));
    }

    /// The same in another order.
    ///
    /// @param listed the held rows, with those of each owner together
    Ranges rowsOf(Work work, Partners found, Picks listed) {
        return Ranges.ofRuns(work, owners.then(work, listed), owners.count(), listed.rows())
                .pick(work, found.picks());
    }

    /// A partner for each held row whose keys some probing row has.
    Partners foundAmong(Work work, Partners found) {
        Picks ofOwners = found.inverse(work, owners.count()).picks();
        return new Partners(ofOwners.then(work, owners).rows(), owners.count());
    }

    @Override
    public void writeTo(Words words) {
        keys.writeTo(words);
        words.address(shape);
        words.address(slots);
    }
}
