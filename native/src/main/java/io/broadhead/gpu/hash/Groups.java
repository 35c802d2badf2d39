package io.broadhead.gpu.hash;

import io.broadhead.expr.scalar.Words;
import io.broadhead.gpu.runtime.Argument;
import io.broadhead.gpu.runtime.Buffer;
import io.broadhead.gpu.runtime.Count;
import io.broadhead.gpu.runtime.Work;
import io.broadhead.gpu.table.DeviceColumn;
import io.broadhead.gpu.table.Picks;
import java.util.List;

/// How a kernel finds the group of a row, as `Groups` in `hash/groups.h`.
public final class Groups implements Argument {
    /// One group, which has every row and exists without any.
    public static final Groups ONE = spelled(Buffer.NONE, List.of(), Count.of(1));

    private final Buffer marks;
    private final Buffer slots;
    private final List<Digit> digits;
    private final Buffer numbers;
    private final Count count;

    private Groups(Buffer marks, Buffer slots, List<Digit> digits, Buffer numbers, Count count) {
        this.marks = marks;
        this.slots = slots;
        this.digits = digits;
        this.numbers = numbers;
        this.count = count;
    }

    /// Each row is in the group that a 32-bit column names, which is below `count` and not null.
    public static Groups namedBy(DeviceColumn column, Count count) {
        return spelled(Buffer.NONE, List.of(new Digit(Key.of(column), 0, count.most())), count);
    }

    /// A group for each slot, which a buffer gives for each marked row.
    static Groups listed(Buffer marks, Buffer slots, Count count) {
        return new Groups(marks, slots, List.of(), Buffer.NONE, count);
    }

    /// A group for each combination of values that some keys can have.
    static Groups spelled(Buffer marks, List<Digit> digits, Count count) {
        return new Groups(marks, Buffer.NONE, digits, Buffer.NONE, count);
    }

    /// The same slots, of which those in use have these numbers.
    Groups renumbered(Buffer newNumbers, Count newCount) {
        return new Groups(marks, slots, digits, newNumbers, newCount);
    }

    Groups counted(Count newCount) {
        return renumbered(numbers, newCount);
    }

    public Count count() {
        return count;
    }

    private boolean isOne() {
        return !slots.isPresent() && digits.isEmpty();
    }

    /// A 32-bit word for each row, which is 0 if the row has no group. It must not be changed.
    public Buffer ids(Work work, Count rows) {
        return slots.isPresent() && !numbers.isPresent() ? slots : ids(work, Buffer.NONE, rows);
    }

    private Buffer ids(Work work, Buffer picks, Count rows) {
        Buffer ids = work.allocateInts(rows.most());
        work.dispatch(Numbering.KERNELS.kernel("list_groups"), rows.most(), this, picks, rows, ids);
        return ids;
    }

    /// Columns that tell the rows of different groups apart, and order them by their numbers.
    public List<DeviceColumn> asKeys(Work work, Count rows) {
        return isOne() ? List.of() : List.of(DeviceColumn.ofInts(ids(work, rows)));
    }

    /// The same groups, for some of the rows. Each of those must have one.
    public Groups pick(Work work, Picks picks) {
        return isOne() ? this : listed(Buffer.NONE, ids(work, picks.rows(), picks.count()), count);
    }

    @Override
    public void writeTo(Words words) {
        words.address(marks);
        words.address(slots);
        words.array(digits);
        words.word(digits.size());
        words.address(numbers);
        count.writeTo(words);
    }
}
