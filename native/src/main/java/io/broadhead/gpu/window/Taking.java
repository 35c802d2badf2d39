package io.broadhead.gpu.window;

import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.Layout;
import io.broadhead.expr.ColumnLiteral;
import io.broadhead.gpu.codegen.Shader;
import io.broadhead.gpu.primitive.Fill;
import io.broadhead.gpu.runtime.Argument;
import io.broadhead.gpu.runtime.Buffer;
import io.broadhead.gpu.runtime.Work;
import io.broadhead.gpu.table.DeviceColumn;
import io.broadhead.gpu.table.NewColumn;
import io.broadhead.gpu.table.Picks;
import io.broadhead.lazy.step.Window;
import io.broadhead.lazy.step.WindowOp;
import java.util.List;

/// Moves values by index within each partition, with `window/takes.h`.
record Taking(Window.Call call) implements Routine {
    private static final Shader KERNELS = Shader.file("window/takes.h");

    @Override
    public List<Shader> shaders() {
        return List.of(KERNELS);
    }

    @Override
    public DeviceColumn run(Arrangement rows) {
        return switch (call.op()) {
            case WindowOp.Take take
            when take.series() instanceof ColumnLiteral series -> takeListed(rows, series, take.rule());
            case WindowOp.Take take -> takeWithin(rows, take);
            case WindowOp.Invert _ -> invert(rows);
            default -> align(rows);
        };
    }

    private DeviceColumn takeListed(Arrangement rows, ColumnLiteral series, WindowOp.Indexing rule) {
        Work work = rows.work();
        DeviceColumn values = DeviceColumn.of(work, Column.of(series));
        Buffer picks = pick(rows, "take_listed", indices(rows, 0, rule), rows.count(), Argument.word(series.length()));
        return values.pick(work, new Picks(picks, rows.count(), true));
    }

    private DeviceColumn takeWithin(Arrangement rows, WindowOp.Take take) {
        boolean numbered = call.operands().size() - (take.placed() ? 1 : 0) > 2;
        Buffer picks = pick(
                rows,
                "take_within",
                indices(rows, 1, take.rule()),
                rows.partitions(),
                numbered ? rows.present(operand(2)) : Marked.all(rows.count()),
                numbered ? holders(rows, operand(2)) : Buffer.NONE);
        return rows.picked(call, picks, rows.count());
    }

    private DeviceColumn align(Arrangement rows) {
        Buffer picks = pick(
                rows,
                "align",
                rows.partitions(),
                rows.present(operand(1)),
                holders(rows, operand(1)),
                rows.numbers(operand(2)),
                rows.present(operand(2)),
                rows.work().failure());
        return rows.picked(call, picks, rows.count());
    }

    private DeviceColumn invert(Arrangement rows) {
        Work work = rows.work();
        int most = rows.count().most();
        Buffer named = Fill.ints(work, most, 0);
        work.dispatch(
                KERNELS.kernel("name_targets"),
                most,
                rows.partitions(),
                rows.numbers(operand(0)),
                rows.numbers(operand(1)),
                rows.present(operand(2)),
                work.failure(),
                named);
        NewColumn sources = NewColumn.of(work, Layout.of(call.type()), most, true);
        work.dispatch(
                KERNELS.kernel("read_targets"), most, rows.partitions(), rows.numbers(operand(2)), named, sources);
        return sources.written(call.type(), List.of());
    }

    private String operand(int index) {
        return call.operands().get(index);
    }

    private Argument indices(Arrangement rows, int index, WindowOp.Indexing rule) {
        return Argument.struct(List.of(
                rows.numbers(operand(index)),
                Argument.flag(rule.fromEnd()),
                Argument.flag(rule.lenient()),
                rows.work().failure()));
    }

    /// The position that has each of a partition's numbers. After a failure some may have none.
    private static Buffer holders(Arrangement rows, String numbers) {
        int most = rows.count().most();
        Buffer holders = Fill.ints(rows.work(), most, Picks.NO_ROW);
        rows.work().dispatch(KERNELS.kernel("find_holders"), most, rows.partitions(), rows.numbers(numbers), holders);
        return holders;
    }

    /// Runs a kernel whose last argument is what it picks for each position.
    private static Buffer pick(Arrangement rows, String kernel, Argument... arguments) {
        Buffer picks = rows.work().allocateInts(rows.count().most());
        rows.work().dispatch(KERNELS.kernel(kernel), rows.count().most(), Argument.struct(List.of(arguments)), picks);
        return picks;
    }
}
