package io.broadhead.gpu.group;

import io.broadhead.engine.column.Layout;
import io.broadhead.expr.Aggregation;
import io.broadhead.expr.DataType;
import io.broadhead.expr.body.Int256;
import io.broadhead.expr.typed.Reduction;
import io.broadhead.expr.typed.Term;
import io.broadhead.gpu.codegen.RowFunction;
import io.broadhead.gpu.codegen.Shader;
import io.broadhead.gpu.codegen.TermCode;
import io.broadhead.gpu.operator.Fusion;
import io.broadhead.gpu.runtime.Argument;
import io.broadhead.gpu.runtime.Buffer;
import io.broadhead.gpu.runtime.Declined;
import io.broadhead.gpu.runtime.Work;
import io.broadhead.gpu.table.DeviceColumn;
import io.broadhead.gpu.table.Inputs;
import io.broadhead.gpu.table.NewColumn;
import io.broadhead.gpu.table.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Computes aggregates from states, by one generated program that computes their terms as it reads the rows.
final class Folding implements Aggregator {
    /// So many aggregates keep a thread's states in its registers, and a threadgroup's within its memory.
    private static final int MOST_TOGETHER = 12;

    private final List<Reduction> reductions;
    private final Sweep sweep;
    private final Formulas formulas;
    private final Fusion fusion;
    private final TermCode code;

    private Folding(List<Term> conditions, List<Reduction> reductions, boolean grouped) {
        this.reductions = reductions;
        this.sweep = !grouped
                ? Sweep.WHOLE
                : reductions.stream().allMatch(Formulas::suitAtomics) ? Sweep.TABLES : Sweep.RUNS;
        this.formulas = new Formulas(sweep == Sweep.TABLES);
        List<String> results = IntStream.range(0, reductions.size())
                .mapToObj(i -> formulas.of(reductions.get(i), "out[" + i + "].room"))
                .toList();
        List<Term> terms = reductions.stream()
                .flatMap(reduction ->
                        Stream.concat(reduction.arguments().stream(), Stream.ofNullable(reduction.filter())))
                .toList();
        this.fusion = new Fusion(conditions, terms);
        this.code = fusion.code();
        writeStates(terms);
        writeResults(results);
        code.passes(fusion.conditions()).include(sweep.header());
    }

    /// As few as can compute these aggregates, which see the rows in the order in which they lie.
    ///
    /// @param conditions none if `grouped`
    static List<Aggregator> of(List<Term> conditions, List<Reduction> reductions, boolean grouped) {
        return reductions.stream()
                .gather(Gatherers.windowFixed(MOST_TOGETHER))
                .<Aggregator>map(some -> new Folding(conditions, some, grouped))
                .toList();
    }

    private void writeStates(List<Term> terms) {
        States leads = formulas.leads();
        code.define("HAS_LEADS", leads.isEmpty() ? 0 : 1)
                .include(Stream.concat(leads.headers(), formulas.states().headers())
                        .toArray(String[]::new));
        StringBuilder cases = new StringBuilder();
        for (int i = 0; i < formulas.chosen().size(); i++) {
            RowFunction term = code.function("Cell term_" + i + "(" + TermCode.OF_ROW + ")");
            term.line("return " + term.cell(formulas.chosen().get(i)) + ";");
            code.add(term);
            cases.append("term == " + i + " ? term_" + i + "(in, row) : ");
        }
        code.declare("FUNCTION Cell term_at(GLOBAL const Inputs& in, uint term, uint row) {\n    return " + cases
                + "null_cell();\n}\n");
        leads.write(code, List.of(), sweep == Sweep.TABLES);
        formulas.states().write(code, terms, sweep == Sweep.TABLES);
    }

    private void writeResults(List<String> results) {
        RowFunction store =
                code.function("void store_results(GLOBAL const Inputs& in, GLOBAL const Leads* leads, uint group, "
                        + "States states, GLOBAL const Result* out, Place place)");
        for (int i = 0; i < results.size(); i++) {
            store.line("store(out[" + i + "].column, "
                    + RowFunction.layout(reductions.get(i).type()) + ", place, " + results.get(i) + ");");
        }
        code.add(store);
    }

    @Override
    public List<Shader> shaders() {
        return Stream.concat(fusion.shaders().stream(), Stream.of(code.shader()))
                .toList();
    }

    @Override
    public AggregateColumns run(Work work, Members given) {
        Members members = given.with(fusion.run(work, given.table()));
        Inputs inputs = Inputs.of(work, code.signature(), members.table());
        Shader shader = inputs.specialise(code.shader());
        Sweep.Pass first = new Sweep.Pass(inputs, members, Buffer.NONE);
        Sweep.Pass pass = formulas.leads().isEmpty()
                ? first
                : new Sweep.Pass(inputs, members, fold(work, shader.kernel("fold_leads"), first, formulas.leads()));
        Buffer states = fold(work, shader.kernel("fold_states"), pass, formulas.states());

        int groups = members.groups().count().most();
        Map<Reduction, DeviceColumn> columns = new HashMap<>();
        List<Argument> results = new ArrayList<>();
        for (Reduction reduction : reductions) {
            NewColumn column = NewColumn.of(work, Layout.of(reduction.type()), groups, !isCount(reduction));
            Text room = roomFor(work, reduction, groups);
            results.add(Argument.struct(List.of(column, room)));
            List<Text> texts = room.bytes().isPresent()
                    ? List.of(room)
                    : inputs.textsOf(code.lowering().lower(reduction.argument()));
            columns.put(reduction, column.written(reduction.type(), texts));
        }
        work.dispatch(shader.kernel("finish_groups"), groups, pass, states, Argument.array(results));
        return new AggregateColumns(columns);
    }

    private Buffer fold(Work work, Shader.Kernel kernel, Sweep.Pass pass, States states) {
        return work.scoped(() -> sweep.fold(work, kernel, pass, states.bytes()));
    }

    private static boolean isCount(Reduction reduction) {
        return switch (reduction.function()) {
            case LEN, COUNT, NULL_COUNT -> true;
            default -> false;
        };
    }

    /// Only a sum makes values that lie outside their column.
    private static Text roomFor(Work work, Reduction reduction, int groups) {
        if (!(reduction.function() == Aggregation.SUM && reduction.type() instanceof DataType.Decimal256)) {
            return Text.NONE;
        }
        long bytes = (long) Int256.BYTES * groups;
        if (bytes > Integer.MAX_VALUE) {
            throw new Declined("the sums of long decimals take more than 2 GiB");
        }
        return new Text(work.allocate(bytes), bytes, null);
    }
}
