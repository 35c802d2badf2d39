package io.broadhead.gpu.window;

import io.broadhead.engine.column.Layout;
import io.broadhead.gpu.codegen.Shader;
import io.broadhead.gpu.runtime.Argument;
import io.broadhead.gpu.table.DeviceColumn;
import io.broadhead.gpu.table.NewColumn;
import io.broadhead.lazy.step.WindowOp;
import java.util.List;

/// Dispatches `window/ranks.h`.
record Ranking(WindowOp.Rank rule) implements Routine {
    private static final Shader KERNELS = Shader.file("window/ranks.h");

    @Override
    public List<Shader> shaders() {
        return List.of(KERNELS);
    }

    @Override
    public DeviceColumn run(Arrangement rows) {
        int most = rows.count().most();
        Runs ties = rule == WindowOp.Rank.ORDINAL ? rows.partitions() : rows.ties();
        NewColumn ranks = NewColumn.of(rows.work(), Layout.of(rule.type()), most, false);
        rows.work()
                .dispatch(
                        KERNELS.kernel("rank_rows"),
                        most,
                        Argument.word(rule.ordinal()),
                        rows.partitions(),
                        ties,
                        ranks);
        return ranks.written(rule.type(), List.of());
    }
}
