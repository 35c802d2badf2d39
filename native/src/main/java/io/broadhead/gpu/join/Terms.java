package io.broadhead.gpu.join;

import io.broadhead.expr.typed.Term;
import io.broadhead.gpu.codegen.Shader;
import io.broadhead.gpu.codegen.UnsupportedStageException;
import io.broadhead.gpu.operator.Projection;
import io.broadhead.gpu.runtime.Work;
import io.broadhead.gpu.table.DeviceColumn;
import io.broadhead.gpu.table.DeviceTable;
import java.util.List;

/// Computes a column for each of one side's keys or bounds.
final class Terms {
    private final Projection projection;

    Terms(List<Term> terms) {
        terms.forEach(term -> UnsupportedStageException.requireFlat("a key", term.type()));
        this.projection = Projection.ofOperands(List.of(), terms);
    }

    List<Shader> shaders() {
        return projection.shaders();
    }

    List<DeviceColumn> of(Work work, DeviceTable table) {
        return projection.run(work, table).columns();
    }
}
