package io.broadhead.gpu.window;

import static java.util.Objects.requireNonNull;

import io.broadhead.expr.Schema;
import io.broadhead.gpu.codegen.Shader;
import io.broadhead.gpu.codegen.UnsupportedStageException;
import io.broadhead.gpu.hash.GroupIds;
import io.broadhead.gpu.operator.Operator;
import io.broadhead.gpu.runtime.Argument;
import io.broadhead.gpu.runtime.Work;
import io.broadhead.gpu.table.DeviceColumn;
import io.broadhead.gpu.table.DeviceTable;
import io.broadhead.lazy.step.Step;
import io.broadhead.lazy.step.Window;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Runs a [Window] step. The partitions are numbered once, and the rows are sorted once for each order.
public final class Windowing implements Operator {
    private final Window step;
    private final @Nullable Totals totals;
    private final Map<Window.Call, Routine> routines = new LinkedHashMap<>();

    public Windowing(Window step) {
        this.step = step;
        this.totals = step.measures().isEmpty() ? null : new Totals(step);
        Schema input = step.input().schema();
        UnsupportedStageException.requireFlat(input, step.partitionBy());
        for (Window.Call call : step.calls()) {
            UnsupportedStageException.requireFlat(
                    input, call.order().stream().map(Step.Ordering::column).toList());
            routines.put(call, Routine.of(call, input));
        }
    }

    @Override
    public List<Shader> shaders() {
        return Stream.concat(
                        totals == null ? Stream.empty() : totals.shaders().stream(),
                        routines.values().stream().flatMap(routine -> routine.shaders().stream()))
                .distinct()
                .toList();
    }

    @Override
    public DeviceTable run(Work work, List<DeviceTable> inputs) {
        DeviceTable input = inputs.getFirst().tightened(work);
        DeviceTable read = input.keeping(step.reads());
        GroupIds groups = Arrangement.groups(work, read, step.partitionBy());
        Map<String, DeviceColumn> added = new HashMap<>();
        step.calls().stream()
                .collect(Collectors.groupingBy(Window.Call::order, LinkedHashMap::new, Collectors.toList()))
                .forEach((order, calls) -> {
                    var _ = work.scoped(() -> {
                        run(Arrangement.of(work, read, groups, order), calls, added);
                        return Argument.struct(List.copyOf(added.values()));
                    });
                });
        DeviceTable rest = totals == null ? input : input.beside(totals.run(work, read, groups));
        Schema schema = step.schema();
        return new DeviceTable(
                schema,
                schema.names().stream()
                        .map(name -> added.containsKey(name) ? added.get(name) : rest.column(name))
                        .toList(),
                input.rows());
    }

    private void run(Arrangement forwards, List<Window.Call> calls, Map<String, DeviceColumn> results) {
        Arrangement backwards = calls.stream().anyMatch(Window.Call::backwards) ? forwards.reversed() : forwards;
        for (Window.Call call : calls) {
            Arrangement rows = call.backwards() ? backwards : forwards;
            results.put(
                    call.name(),
                    rows.restored(requireNonNull(routines.get(call)).run(rows)));
        }
    }
}
