package io.broadhead.gpu.pieces;

import io.broadhead.engine.column.Table;
import io.broadhead.engine.device.Fragment;
import io.broadhead.gpu.runtime.Gpu;
import java.util.function.Function;

/// Cuts a table that lies in memory.
final class TableCutter implements Cutter {
    private final Gpu gpu;
    private final Table table;
    private long start;

    TableCutter(Gpu gpu, Table table) {
        this.gpu = gpu;
        this.table = table;
    }

    @Override
    public long rows() {
        return table.rows();
    }

    @Override
    public long weight() {
        return Weight.of(new Fragment.Given(table));
    }

    @Override
    public boolean hasMore() {
        return start < table.rows();
    }

    @Override
    public Table next(long length, Function<Fragment, Table> run) {
        Table piece = table.slice(start, length);
        try {
            Table result = run.apply(new Fragment.Given(piece));
            start += length;
            return result;
        } finally {
            // No later query reads a slice.
            piece.columns().forEach(gpu.residents()::forget);
        }
    }
}
