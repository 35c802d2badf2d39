package io.broadhead.gpu.operator;

import io.broadhead.engine.column.Layout;
import io.broadhead.expr.typed.Term;
import io.broadhead.gpu.codegen.Shader;
import io.broadhead.gpu.codegen.Signature;
import io.broadhead.gpu.codegen.TermCode;
import io.broadhead.gpu.primitive.Marks;
import io.broadhead.gpu.runtime.Argument;
import io.broadhead.gpu.runtime.Buffer;
import io.broadhead.gpu.runtime.Count;
import io.broadhead.gpu.runtime.Work;
import io.broadhead.gpu.table.DeviceColumn;
import io.broadhead.gpu.table.DeviceTable;
import io.broadhead.gpu.table.Inputs;
import io.broadhead.gpu.table.NewColumn;
import io.broadhead.gpu.table.Picks;
import io.broadhead.lazy.step.Output;
import java.util.List;
import java.util.stream.IntStream;

/// Dispatches `filter.h` and `project.h`. A column that is only passed on is not read.
public final class Projection implements Operator {
    private final List<Output> outputs;
    private final List<Term> computed;
    private final boolean filters;
    private final Signature signature;
    private final Shader shader;

    public Projection(List<Term> conditions, List<Output> outputs) {
        this.outputs = outputs;
        this.computed = outputs.stream()
                .map(Output::term)
                .filter(term -> !(term instanceof Term.Column))
                .distinct()
                .toList();
        this.filters = !conditions.isEmpty();
        TermCode code = new TermCode();
        if (filters) {
            code.passes(conditions).include("filter.h");
        }
        if (!computed.isEmpty()) {
            code.storeColumns(computed).include("project.h");
        }
        this.signature = code.signature();
        this.shader = code.shader();
    }

    @Override
    public List<Shader> shaders() {
        return List.of(shader);
    }

    @Override
    public DeviceTable run(Work work, List<DeviceTable> inputs) {
        return run(work, inputs.getFirst());
    }

    public DeviceTable run(Work work, DeviceTable input) {
        DeviceTable rows = filters ? input.pick(work, passing(work, input)) : input;
        List<DeviceColumn> results = computed.isEmpty() ? List.of() : compute(work, rows);
        return new DeviceTable(
                Output.schema(outputs),
                outputs.stream()
                        .map(output -> output.term() instanceof Term.Column column
                                ? rows.column(column.name())
                                : results.get(computed.indexOf(output.term())))
                        .toList(),
                rows.rows());
    }

    private Picks passing(Work work, DeviceTable input) {
        Count rows = input.rows();
        Buffer marks = work.allocateBits(rows.most());
        work.dispatch(shader.kernel("mark_rows"), rows.most(), Inputs.of(work, signature, input), rows, marks);
        return Marks.list(work, marks, rows);
    }

    private List<DeviceColumn> compute(Work work, DeviceTable input) {
        Count rows = input.rows();
        Inputs inputs = Inputs.of(work, signature, input);
        List<NewColumn> columns = computed.stream()
                .map(term -> NewColumn.of(work, Layout.of(term.type()), rows.most(), true))
                .toList();
        work.dispatch(shader.kernel("project"), rows.most(), inputs, rows, Argument.array(columns));
        return IntStream.range(0, columns.size())
                .mapToObj(i -> columns.get(i).written(computed.get(i).type(), inputs.texts()))
                .toList();
    }
}
