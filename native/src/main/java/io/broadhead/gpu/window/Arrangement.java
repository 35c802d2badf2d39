package io.broadhead.gpu.window;

import io.broadhead.engine.column.Column;
import io.broadhead.expr.DataType;
import io.broadhead.gpu.codegen.Shader;
import io.broadhead.gpu.hash.GroupIds;
import io.broadhead.gpu.runtime.Buffer;
import io.broadhead.gpu.runtime.Count;
import io.broadhead.gpu.runtime.Work;
import io.broadhead.gpu.sort.RadixSort;
import io.broadhead.gpu.sort.SortKey;
import io.broadhead.gpu.sort.SortKeys;
import io.broadhead.gpu.table.DeviceColumn;
import io.broadhead.gpu.table.DeviceTable;
import io.broadhead.gpu.table.Picks;
import io.broadhead.lazy.step.Step;
import io.broadhead.lazy.step.Window;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// A table's rows by partition, and in each by some keys. It dispatches `window/arrange.h`, and keeps what several
/// functions may ask for, so none of its methods may be called within a [scope][Work#scoped] that it outlives.
final class Arrangement {
    static final Shader KERNELS = Shader.file("window/arrange.h");

    private final Work work;
    private final DeviceTable source;
    private final @Nullable GroupIds groups;
    private final List<Step.Ordering> order;

    /// The row at each position, or null if every row is at its own.
    private final @Nullable Picks rows;

    private final DeviceTable table;
    private final Runs partitions;
    private final Map<String, Numbers> numbers = new HashMap<>();
    private final Map<String, Marked> present = new HashMap<>();
    private final Map<Periods.Key, Frames> frames = new HashMap<>();
    private @Nullable Picks positions;
    private @Nullable Runs ties;

    private Arrangement(
            Work work,
            DeviceTable source,
            @Nullable GroupIds groups,
            List<Step.Ordering> order,
            @Nullable Buffer rows) {
        this.work = work;
        this.source = source;
        this.groups = groups;
        this.order = order;
        this.rows = rows == null ? null : new Picks(rows, source.rows(), false);
        this.table = this.rows == null ? source : source.pick(work, this.rows);
        this.partitions = Runs.one(source.rows())
                .split(
                        work,
                        groups == null
                                ? List.of()
                                : List.of(SortKey.ascending(inOrder(DeviceColumn.ofInts(groups.ids())))));
    }

    private DeviceColumn inOrder(DeviceColumn column) {
        return rows == null ? column : column.pick(work, rows);
    }

    /// The partition of each row, or null if there are no keys.
    static @Nullable GroupIds groups(Work work, DeviceTable table, List<String> keys) {
        return keys.isEmpty()
                ? null
                : GroupIds.of(work, keys.stream().map(table::column).toList(), table.rows());
    }

    /// Partitions come by their numbers, and rows that tie keep their order.
    static Arrangement of(Work work, DeviceTable table, @Nullable GroupIds groups, List<Step.Ordering> order) {
        return new Arrangement(work, table, groups, order, sorted(work, table, groups, order));
    }

    private static @Nullable Buffer sorted(
            Work work, DeviceTable table, @Nullable GroupIds groups, List<Step.Ordering> order) {
        List<SortKey> keys = new ArrayList<>(SortKey.of(table, order));
        if (!keys.isEmpty() && !areInOrder(work, keys, table.rows())) {
            if (groups != null) {
                keys.addFirst(SortKey.ascending(DeviceColumn.ofInts(groups.ids())));
            }
            return RadixSort.order(work, keys, table.rows()).rows();
        }
        int bits = groups == null
                ? 0
                : RadixSort.bitsBelow(work.tighten(groups.firstRows().count()).most());
        return groups == null || bits == 0
                ? null
                : RadixSort.byInts(work, groups.ids(), bits, table.rows()).rows();
    }

    /// Times mostly are, and finding that out costs a round trip and at most one pass.
    private static boolean areInOrder(Work work, List<SortKey> keys, Count rows) {
        Buffer disorder = work.words(0);
        work.dispatch(KERNELS.kernel("find_disorder"), rows.most(), new SortKeys(keys), rows, disorder);
        return work.readInts(disorder, 1)[0] == 0;
    }

    /// The same rows from the last to the first, which takes no sort.
    Arrangement reversed() {
        Picks reversed = Picks.reversed(work, rows == null ? Buffer.NONE : rows.rows(), count());
        return new Arrangement(work, source, groups, order, reversed.rows());
    }

    Work work() {
        return work;
    }

    Count count() {
        return source.rows();
    }

    /// The rows in this order. No value has moved.
    DeviceTable table() {
        return table;
    }

    Runs partitions() {
        return partitions;
    }

    /// The runs of rows that the keys of the order do not tell apart.
    Runs ties() {
        if (ties == null) {
            ties = partitions.split(work, SortKey.of(table, order));
        }
        return ties;
    }

    /// A column's values, stored in this order.
    Numbers numbers(String name) {
        return numbers.computeIfAbsent(name, _ -> new Numbers(table.column(name).gathered(work, count())));
    }

    /// The positions at which a column is not null.
    Marked present(String name) {
        DeviceColumn column = table.column(name);
        if (!column.mayHaveNulls()) {
            return Marked.all(count());
        }
        return present.computeIfAbsent(name, _ -> Marked.of(work, count(), column.validity(work, count())));
    }

    Frames frames(Periods periods) {
        return frames.computeIfAbsent(periods.key(), _ -> periods.find(this));
    }

    /// The position of each row, or null if every row is at its own.
    @Nullable
    Picks positions() {
        if (positions == null && rows != null) {
            positions = new Picks(work.allocateInts(count().most()), count(), false);
            work.dispatch(KERNELS.kernel("invert_rows"), count().most(), rows.rows(), count(), positions.rows());
        }
        return positions;
    }

    /// Puts the results of each position back at their rows. No value moves.
    DeviceColumn restored(DeviceColumn results) {
        return positions() instanceof Picks back ? results.pick(work, back) : results;
    }

    /// A call's first operand at the positions that a kernel picks, each of which may be `NO_ROW`.
    DeviceColumn picked(Window.Call call, Buffer picks, Count count) {
        DeviceColumn values = table.column(call.operands().getFirst());
        DeviceColumn picked = values.pick(work, new Picks(picks, count, true));
        return values.type().equals(call.type()) ? picked : decoded(picked, count);
    }

    /// As [DeviceColumn#decoded], for a column that may be nested.
    private DeviceColumn decoded(DeviceColumn column, Count count) {
        if (!column.isNested()) {
            return column.decoded(work, count);
        }
        DataType type = column.type().decoded();
        Column plain = new Column(type, column.source().orElseThrow().chunks());
        return new DeviceColumn(type, DeviceColumn.of(work, plain).storage(), column.picks());
    }
}
