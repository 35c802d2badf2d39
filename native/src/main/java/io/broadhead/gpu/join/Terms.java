package io.broadhead.gpu.join;

import io.broadhead.engine.column.Layout;
import io.broadhead.expr.typed.Term;
import io.broadhead.gpu.codegen.Shader;
import io.broadhead.gpu.codegen.UnsupportedStageException;
import io.broadhead.gpu.operator.Projection;
import io.broadhead.gpu.runtime.Work;
import io.broadhead.gpu.table.DeviceColumn;
import io.broadhead.gpu.table.DeviceTable;
import io.broadhead.lazy.step.Output;
import java.util.List;
import java.util.stream.IntStream;

/// Computes a column for each of one side's keys or bounds.
final class Terms {
    private final Projection projection;

    Terms(List<Term> terms) {
        for (Term term : terms) {
            if (Layout.of(term.type()).isNested()) {
                throw UnsupportedStageException.ofType("a key", term.type());
            }
        }
        this.projection = new Projection(
                List.of(),
                IntStream.range(0, terms.size())
                        .mapToObj(i -> new Output("key " + i, terms.get(i)))
                        .toList());
    }

    List<Shader> shaders() {
        return projection.shaders();
    }

    List<DeviceColumn> of(Work work, DeviceTable table) {
        return projection.run(work, table).columns();
    }
}
