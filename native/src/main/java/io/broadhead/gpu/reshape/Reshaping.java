package io.broadhead.gpu.reshape;

import io.broadhead.expr.Schema;
import io.broadhead.gpu.codegen.Shader;
import io.broadhead.gpu.operator.Operator;
import io.broadhead.gpu.runtime.Count;
import io.broadhead.gpu.runtime.Work;
import io.broadhead.gpu.table.DeviceColumn;
import io.broadhead.gpu.table.DeviceTable;
import io.broadhead.gpu.table.Picks;
import java.util.List;
import java.util.stream.Stream;

/// An operator whose kernels are those of `positions.h`.
interface Reshaping extends Operator {
    Shader KERNELS = Shader.file("reshape/positions.h");

    @Override
    default List<Shader> shaders() {
        return List.of(KERNELS);
    }

    /// A table's rows, and then rows of nulls until there are at least so many.
    static DeviceTable padded(Work work, DeviceTable table, int least) {
        Count rows = table.rows();
        if (!rows.exact().isPresent() && rows.most() >= least) {
            return table;
        }
        return table.pick(work, Picks.padded(work, rows, least));
    }

    /// A table's columns and then one more.
    static DeviceTable plus(Schema schema, DeviceTable table, DeviceColumn last) {
        return new DeviceTable(
                schema, Stream.concat(table.columns().stream(), Stream.of(last)).toList(), table.rows());
    }
}
