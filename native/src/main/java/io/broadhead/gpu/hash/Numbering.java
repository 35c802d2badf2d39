package io.broadhead.gpu.hash;

import io.broadhead.expr.scalar.Words;
import io.broadhead.gpu.codegen.Shader;
import io.broadhead.gpu.primitive.Fill;
import io.broadhead.gpu.primitive.Marks;
import io.broadhead.gpu.runtime.Argument;
import io.broadhead.gpu.runtime.Buffer;
import io.broadhead.gpu.runtime.Count;
import io.broadhead.gpu.runtime.Work;
import io.broadhead.gpu.table.DeviceColumn;
import io.broadhead.gpu.table.Picks;
import java.util.List;

/// The distinct keys of some rows, numbered in order of first appearance. It dispatches `hash/numbering.h`.
///
/// @param firstRows the first row of each group, ascending
public record Numbering(Groups groups, Picks firstRows) implements Argument {
    static final Shader KERNELS = Shader.file("hash/numbering.h");

    /// Most groupings have few keys, so a table that stays in the cache is tried first.
    private static final int TRIAL_SLOTS = 1 << 16;

    private static final int FEWEST_SLOTS = 1 << 10;

    /// Rows claim slots in waves that grow by this factor. A frequent key is settled by the first, so that the threads
    /// of the later ones only read its slot.
    private static final int WAVE_GROWTH = 1 << 10;

    /// Numbers the rows whose bits are set in `marks`, or all of them if that is [Buffer#NONE].
    public static Numbering of(Work work, List<DeviceColumn> columns, Buffer marks, Count rows) {
        return work.scoped(() -> {
            List<Key> keys = columns.stream()
                    .map(column -> Key.within(work, column, rows))
                    .toList();
            long ample = Math.max(FEWEST_SLOTS, Long.highestOneBit(4L * Math.max(rows.most(), 1) - 1));
            // Where hashing would take a round trip for its trial, one may as well be spent on the ranges.
            return Digit.of(work, keys, rows, ample, ample > TRIAL_SLOTS)
                    .map(digits -> directly(work, digits, marks, rows))
                    .orElseGet(() -> byHash(work, keys, marks, rows, ample));
        });
    }

    private static Numbering directly(Work work, List<Digit> digits, Buffer marks, Count rows) {
        long slotCount = (long) Digit.combinations(digits);
        Groups slots = Groups.spelled(marks, digits, rows);
        Buffer claims = Fill.ints(work, slotCount, 0);
        inWaves(work, "claim_directly", rows, slots, claims);
        return number(work, slots, claims, slotCount, rows);
    }

    private static Numbering byHash(Work work, List<Key> keys, Buffer marks, Count rows, long ample) {
        Buffer found = work.allocateInts(rows.most());
        Groups slots = Groups.listed(marks, found, rows);
        for (long slotCount = Math.min(ample, TRIAL_SLOTS); ; slotCount = ample) {
            boolean onTrial = slotCount < ample;
            Buffer overflowed = onTrial ? work.words(0) : work.failure();
            Buffer claims = Fill.ints(work, slotCount, 0);
            Argument table = Argument.struct(List.of(
                    Argument.array(keys),
                    Argument.word(keys.size()),
                    Argument.word(slotCount),
                    Argument.flag(onTrial),
                    overflowed));
            inWaves(work, "claim_by_hash", rows, slots, claims, table, found);
            if (!onTrial || work.readInts(overflowed, 1)[0] == 0) {
                return number(work, slots, claims, slotCount, rows);
            }
        }
    }

    private static void inWaves(Work work, String kernel, Count rows, Argument... rest) {
        for (long first = 0, end = WAVE_GROWTH; first < rows.most(); first = end, end *= WAVE_GROWTH) {
            work.dispatch(
                    KERNELS.kernel(kernel),
                    Math.min(end, rows.most()) - first,
                    Argument.word(first),
                    Argument.word(end),
                    rows,
                    Argument.struct(List.of(rest)));
        }
    }

    /// Each claim becomes its slot's number.
    private static Numbering number(Work work, Groups slots, Buffer claims, long slotCount, Count rows) {
        Buffer firsts = Fill.ints(work, Math.ceilDiv(rows.most(), Integer.SIZE), 0);
        work.dispatch(KERNELS.kernel("mark_first_rows"), slotCount, claims, Argument.word(slotCount), firsts);
        Picks listed = Marks.list(work, firsts, rows);
        Count count =
                new Count((int) Math.min(rows.most(), slotCount), listed.count().exact());
        Groups groups = slots.renumbered(claims, count);
        work.dispatch(KERNELS.kernel("number_slots"), count.most(), groups, listed.rows(), claims);
        return new Numbering(groups, new Picks(listed.rows(), count, false));
    }

    /// The same with its count [tightened][Work#tighten].
    public Numbering tightened(Work work) {
        Picks tight = firstRows.tightened(work);
        return new Numbering(groups.counted(tight.count()), tight);
    }

    @Override
    public void writeTo(Words words) {
        groups.writeTo(words);
        firstRows.writeTo(words);
    }
}
