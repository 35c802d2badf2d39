package io.broadhead.gpu.group;

import io.broadhead.engine.aggregate.holistic.Quantile;
import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.Layout;
import io.broadhead.engine.column.NestedColumns;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Schema;
import io.broadhead.expr.SortOrder;
import io.broadhead.expr.scalar.Words;
import io.broadhead.gpu.codegen.Shader;
import io.broadhead.gpu.primitive.Fill;
import io.broadhead.gpu.primitive.Marks;
import io.broadhead.gpu.runtime.Argument;
import io.broadhead.gpu.runtime.Buffer;
import io.broadhead.gpu.runtime.Count;
import io.broadhead.gpu.runtime.Work;
import io.broadhead.gpu.sort.SortKey;
import io.broadhead.gpu.table.DeviceColumn;
import io.broadhead.gpu.table.DeviceTable;
import io.broadhead.gpu.table.Download;
import io.broadhead.gpu.table.NewColumn;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.List;

/// Each group's values side by side, as `Sequences` in `group/sequences.h`, which it dispatches.
final class Sequences implements Argument {
    static final Shader KERNELS = Shader.file("group/sequences.h");

    private final Work work;
    private final Members members;
    private final Buffer bounds;

    /// @param members by group
    private Sequences(Work work, Members members) {
        this.work = work;
        this.members = members;
        this.bounds = Fill.ints(work, 2L * members.groups().count().most(), 0);
        work.dispatch(KERNELS.kernel("find_bounds"), members.rows().most(), this);
    }

    /// In the order of some keys, and then of the rows.
    static Sequences by(Work work, Members members, List<SortKey> keys) {
        return new Sequences(work, members.pick(work, work.scoped(() -> members.byGroup(work, keys))));
    }

    /// In the order of the extremes, with NaN and then nulls last.
    static Sequences byValue(Work work, Members members, boolean descending) {
        DeviceColumn values = members.values();
        if (!(values.type().decoded() instanceof DataType.Floating)) {
            return by(
                    work,
                    members,
                    List.of(new SortKey(values, descending ? SortOrder.DESCENDING : SortOrder.ASCENDING)));
        }
        Count rows = members.rows();
        NewColumn merits = NewColumn.of(work, Layout.LONG, rows.most(), values.mayHaveNulls());
        Argument kind = Argument.word(Merits.of(values.type()).ordinal());
        work.dispatch(
                KERNELS.kernel("find_merits"), rows.most(), values, kind, Argument.flag(descending), rows, merits);
        return by(
                work, members, List.of(new SortKey(merits.written(DataType.UINT64, List.of()), SortOrder.DESCENDING)));
    }

    /// Up to so many of each group's first values.
    Sequences heads(long most) {
        Count rows = members.rows();
        Buffer marks = work.allocateBits(rows.most());
        work.dispatch(KERNELS.kernel("mark_heads"), rows.most(), this, Argument.word(most), marks);
        return new Sequences(work, members.pick(work, Marks.list(work, marks, rows)));
    }

    /// Each group's value at that place in its order, or null if it has none.
    DeviceColumn at(Quantile quantile) {
        int groups = members.groups().count().most();
        DeviceColumn values = members.values();
        NewColumn results = NewColumn.of(work, Layout.of(values.type()), groups, true);
        work.dispatch(
                KERNELS.kernel("take_quantiles"),
                groups,
                this,
                values,
                Argument.real(quantile.q()),
                Argument.word(quantile.interpolation().ordinal()),
                results);
        return results.written(values.type().decoded(), values.stored().texts());
    }

    /// A list for each group. No kernel reads a list, so they lie with the host.
    DeviceColumn lists() {
        Count rows = Count.of(work.settle(members.rows()));
        DeviceColumn values = members.values().decoded(work, rows);
        Schema schema = Schema.of(List.of("elements"), List.of(values.type()));
        Column elements = Download.of(work, new DeviceTable(schema, List.of(values), rows))
                .columns()
                .getFirst();
        int groups = work.settle(members.groups().count());
        try (MemoryBudget scratch = work.context().memory().child()) {
            MemorySegment ends =
                    scratch.allocate((long) Long.BYTES * groups).segment().asSlice(0, (long) Long.BYTES * groups);
            work.read(bounds, ends);
            return DeviceColumn.of(
                    work,
                    NestedColumns.lists(
                            elements,
                            groups,
                            group -> span(ends, group),
                            work.context().memory()));
        }
    }

    private static long span(MemorySegment bounds, int group) {
        int start = bounds.getAtIndex(ValueLayout.JAVA_INT_UNALIGNED, 2L * group);
        return Vec.span(start, bounds.getAtIndex(ValueLayout.JAVA_INT_UNALIGNED, 2L * group + 1) - start);
    }

    @Override
    public void writeTo(Words words) {
        members.groups().writeTo(words);
        members.rows().writeTo(words);
        words.address(bounds);
    }
}
