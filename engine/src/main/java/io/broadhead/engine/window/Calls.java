package io.broadhead.engine.window;

import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.partition.GroupIds;
import io.broadhead.engine.partition.Partitions;
import io.broadhead.engine.schedule.Context;
import io.broadhead.lazy.step.Window;
import io.broadhead.lazy.step.WindowOp;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// Runs the window functions of one step, and arranges the rows once for all that share an order.
final class Calls {
    private final Table table;
    private final @Nullable GroupIds groups;
    private final Context context;
    private final Context scratch;
    private final Map<String, Column> results = new HashMap<>();
    private @Nullable Partitions partitions;

    /// `groups` is null if the table is one partition.
    Calls(Table table, @Nullable GroupIds groups, Context context, Context scratch) {
        this.table = table;
        this.groups = groups;
        this.context = context;
        this.scratch = scratch;
    }

    /// Each function's column, by its name.
    Map<String, Column> run(List<Window.Call> calls) {
        Map<Sequence.Order, List<Window.Call>> byOrder = new LinkedHashMap<>();
        for (Window.Call call : calls) {
            Sequence.Order order = new Sequence.Order(call.order(), call.backwards());
            byOrder.computeIfAbsent(order, _ -> new ArrayList<>()).add(call);
        }
        byOrder.forEach((order, alike) -> run(
                alike,
                order.keys().isEmpty() || alike.stream().anyMatch(Calls::readsTies)
                        ? order
                        : order.in(table, context)));
        return results;
    }

    private static boolean readsTies(Window.Call call) {
        return call.op() instanceof WindowOp.Rank rank && rank != WindowOp.Rank.ORDINAL;
    }

    private void run(List<Window.Call> calls, Sequence.Order order) {
        List<Window.Call> left = new ArrayList<>();
        for (Window.Call call : calls) {
            Optional<Column> done = groups == null && order.keys().isEmpty()
                    ? RunningValues.run(call, table, order.backwards(), context)
                    : Optional.empty();
            done = done.isEmpty() && order.isOwn() ? SinglePass.run(table, call, groups, context) : done;
            done.ifPresentOrElse(column -> results.put(call.name(), column), () -> left.add(call));
        }
        if (left.isEmpty()) {
            return;
        }
        if (partitions == null && groups != null) {
            partitions = Partitions.of(groups, scratch);
        }
        try (MemoryBudget sorting = scratch.memory().child()) {
            Sequence sequence = Sequence.of(table, partitions, order, context.with(sorting));
            left.forEach(call -> results.put(
                    call.name(), CallRunner.run(table, call, Task.forRows(table, sequence, call), context)));
        }
    }
}
