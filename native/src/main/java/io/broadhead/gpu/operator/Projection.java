package io.broadhead.gpu.operator;

import static java.util.Objects.requireNonNull;

import io.broadhead.engine.column.Layout;
import io.broadhead.expr.typed.Term;
import io.broadhead.gpu.codegen.Shader;
import io.broadhead.gpu.codegen.TermBatch;
import io.broadhead.gpu.codegen.TermCode;
import io.broadhead.gpu.codegen.UnsupportedStageException;
import io.broadhead.gpu.primitive.Marks;
import io.broadhead.gpu.runtime.Count;
import io.broadhead.gpu.runtime.Work;
import io.broadhead.gpu.table.DeviceColumn;
import io.broadhead.gpu.table.DeviceTable;
import io.broadhead.gpu.table.Inputs;
import io.broadhead.gpu.table.NewColumn;
import io.broadhead.gpu.table.Picks;
import io.broadhead.lazy.step.Output;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/// Dispatches `filter.h`, `project.h` and `text/room.h`, a kernel for each [TermBatch] of terms. A column that is only
/// passed on is not read.
public final class Projection implements Operator {
    /// `FILTER_ROWS` in `filter.h`.
    private static final int ROWS_PER_FILTER_THREAD = 4;

    private record Pass(String kernel, TermBatch batch) {}

    private final List<Term> conditions;
    private final List<Output> outputs;
    private final TermCode code = new TermCode();
    private final List<Pass> filters = new ArrayList<>();
    private final List<Pass> projections = new ArrayList<>();

    public Projection(List<Term> conditions, List<Output> outputs) {
        this.conditions = conditions;
        this.outputs = outputs;
        for (TermBatch batch : TermBatch.ofConditions(conditions)) {
            String kernel = "filter_" + filters.size();
            if (batch.needsRoom()) {
                code.projectKernel(kernel, batch);
            } else {
                code.filterKernel(kernel, batch.terms());
            }
            filters.add(new Pass(kernel, batch));
        }
        List<Term> computed = outputs.stream()
                .map(Output::term)
                .filter(term -> !(term instanceof Term.Column))
                .distinct()
                .toList();
        for (TermBatch batch : TermBatch.ofResults(computed)) {
            String kernel = "project_" + projections.size();
            code.projectKernel(kernel, batch);
            projections.add(new Pass(kernel, batch));
        }
    }

    /// Computes terms as the columns of a table, in their order, for kernels to read.
    ///
    /// @throws UnsupportedStageException if one is nested
    public static Projection ofOperands(List<Term> conditions, List<Term> terms) {
        List<Output> outputs = new ArrayList<>();
        for (Term term : terms) {
            if (term instanceof Term.Column column) {
                UnsupportedStageException.requireFlat(column);
            }
            outputs.add(new Output("operand " + outputs.size(), term));
        }
        return new Projection(conditions, outputs);
    }

    @Override
    public List<Shader> shaders() {
        return List.of(code.shader());
    }

    @Override
    public DeviceTable run(Work work, List<DeviceTable> inputs) {
        return run(work, inputs.getFirst());
    }

    public DeviceTable run(Work work, DeviceTable input) {
        PerEntry perEntry = new PerEntry(input, code.signature().columns());
        return rest(perEntry)
                .map(rest -> rest.runByRow(work, perEntry.withParts(work)))
                .orElseGet(() -> runByRow(work, input));
    }

    /// What is left to do for each row, if anything can be done for each entry of a dictionary.
    private Optional<Projection> rest(PerEntry perEntry) {
        List<Term> cutConditions = conditions.stream().map(perEntry::cut).toList();
        List<Output> cutOutputs =
                outputs.stream().map(output -> output.map(perEntry::cut)).toList();
        try {
            return perEntry.hasParts() ? Optional.of(new Projection(cutConditions, cutOutputs)) : Optional.empty();
        } catch (UnsupportedStageException _) {
            // Loading a part can take more operations than computing it, and so pass their limit.
            return Optional.empty();
        }
    }

    private DeviceTable runByRow(Work work, DeviceTable input) {
        Shader shader = code.shader();
        DeviceTable rows = input;
        for (Pass filter : filters) {
            rows = rows.pick(work, passing(work, shader, filter, rows));
        }
        Map<Term, DeviceColumn> computed = new HashMap<>();
        if (!projections.isEmpty()) {
            rows = rows.tightened(work);
            Inputs inputs = Inputs.of(work, code.signature(), rows);
            for (Pass pass : projections) {
                List<ComputedColumn> results = compute(work, inputs.specialise(shader), pass, inputs, rows.rows());
                for (int i = 0; i < results.size(); i++) {
                    Term term = pass.batch.terms().get(i);
                    ComputedColumn result = results.get(i);
                    computed.put(term, result.column().written(term.type(), List.copyOf(result.texts())));
                }
            }
        }
        List<DeviceColumn> columns = new ArrayList<>();
        for (Output output : outputs) {
            columns.add(
                    output.term() instanceof Term.Column column
                            ? rows.column(column.name())
                            : requireNonNull(computed.get(output.term())));
        }
        return new DeviceTable(Output.schema(outputs), columns, rows.rows());
    }

    private Picks passing(Work work, Shader shader, Pass filter, DeviceTable input) {
        Inputs inputs = Inputs.of(work, code.signature(), input);
        Shader.Kernel kernel = inputs.specialise(shader).kernel(filter.kernel);
        Count rows = input.rows();
        return work.scoped(() -> {
            // A null is stored as false, so the values of a Boolean column are its marks.
            NewColumn marks = NewColumn.of(work, Layout.BIT, rows.most(), false);
            if (filter.batch.needsRoom()) {
                Rooms.compute(work, kernel, inputs, rows, List.of(new ComputedColumn(marks, List.of())));
            } else {
                work.dispatch(kernel, Math.ceilDiv(rows.most(), ROWS_PER_FILTER_THREAD), inputs, rows, marks.values());
            }
            return Marks.list(work, marks.values(), rows);
        });
    }

    private List<ComputedColumn> compute(Work work, Shader shader, Pass pass, Inputs inputs, Count rows) {
        List<ComputedColumn> results = pass.batch.terms().stream()
                .map(term -> new ComputedColumn(
                        NewColumn.of(work, Layout.of(term.type()), rows.most(), inputs.mayBeNull(term)),
                        new ArrayList<>(inputs.textsOf(code.lowering().lower(term)))))
                .toList();
        if (pass.batch.needsRoom()) {
            Rooms.compute(work, shader.kernel(pass.kernel), inputs, rows, results);
        } else {
            work.dispatch(shader.kernel(pass.kernel), rows.most(), inputs, rows, ComputedColumn.columnsOf(results));
        }
        return results;
    }
}
