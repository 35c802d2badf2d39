package io.broadhead.gpu.window;

import io.broadhead.engine.column.Layout;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Interpolation;
import io.broadhead.gpu.codegen.Shader;
import io.broadhead.gpu.runtime.Argument;
import io.broadhead.gpu.runtime.Buffer;
import io.broadhead.gpu.runtime.Count;
import io.broadhead.gpu.runtime.Work;
import io.broadhead.gpu.sort.RadixSort;
import io.broadhead.gpu.sort.SortKey;
import io.broadhead.gpu.table.DeviceColumn;
import io.broadhead.gpu.table.NewColumn;
import io.broadhead.lazy.step.Window;
import java.util.ArrayList;
import java.util.List;

/// A quantile of each window, with `window/quantiles.h`.
record RollingQuantile(Window.Call call, double q, Interpolation interpolation, boolean skipsNans)
        implements Statistic {
    private static final Shader KERNELS = Shader.file("window/quantiles.h");

    /// Up to this width, comparing every pair of a window's values is less work than sorting all of them.
    private static final int WIDEST_COUNTED = 16;

    @Override
    public Shader shader() {
        return KERNELS;
    }

    @Override
    public DeviceColumn compute(Arrangement rows, Sampled windows) {
        Work work = rows.work();
        Count count = rows.count();
        Numbers values = rows.numbers(Statistic.samples(call));
        return work.scoped(() -> {
            Buffer keys = work.allocateLongs(count.most());
            Marked counted = Marked.by(
                    work,
                    count,
                    bits -> work.dispatch(
                            KERNELS.kernel("make_keys"),
                            count.most(),
                            values,
                            count,
                            Argument.flag(skipsNans),
                            keys,
                            bits));
            Argument ranks = windows.frames().widest() > WIDEST_COUNTED
                    ? ranked(work, keys, count)
                    : Argument.struct(List.of(Buffer.NONE, Buffer.NONE, Argument.word(0)));
            NewColumn quantiles = NewColumn.of(work, Layout.LONG, windows.most(), true);
            work.dispatch(
                    KERNELS.kernel("find_quantiles"),
                    windows.most(),
                    windows,
                    Argument.struct(List.of(keys, count, ranks)),
                    counted,
                    Argument.real(q),
                    Argument.word(interpolation.ordinal()),
                    quantiles);
            return quantiles.written(call.type(), List.of());
        });
    }

    /// The end of the kernels' `Ordered`: the position of each rank, and the wavelet matrix.
    private static Argument ranked(Work work, Buffer keys, Count count) {
        int most = count.most();
        DeviceColumn column = DeviceColumn.over(DataType.INT64, keys);
        Buffer byRank =
                RadixSort.order(work, List.of(SortKey.ascending(column)), count).rows();
        List<Buffer> pair = List.of(work.allocateInts(most), work.allocateInts(most));
        work.dispatch(Arrangement.KERNELS.kernel("invert_rows"), most, byRank, count, pair.getFirst());
        List<Marked> matrix = new ArrayList<>();
        for (int bit = RadixSort.bitsBelow(most) - 1; bit >= 0; bit--) {
            Buffer ranks = pair.get(matrix.size() % 2);
            Argument which = Argument.word(bit);
            Marked row = Marked.by(
                    work, count, bits -> work.dispatch(KERNELS.kernel("mark_bit"), most, ranks, count, which, bits));
            matrix.add(row);
            if (bit > 0) {
                work.dispatch(KERNELS.kernel("move_ranks"), most, ranks, count, row, pair.get(matrix.size() % 2));
            }
        }
        return Argument.struct(List.of(byRank, Argument.array(matrix), Argument.word(matrix.size())));
    }
}
