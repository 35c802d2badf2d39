package io.broadhead.gpu.codegen;

import io.broadhead.expr.DataType;
import io.broadhead.expr.scalar.Graph;
import io.broadhead.expr.scalar.Lane;
import io.broadhead.expr.scalar.Lowering;
import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.scalar.Value;
import io.broadhead.expr.typed.Term;
import io.broadhead.lazy.step.Output;
import io.broadhead.shaders.Shaders;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// Builds a shader in which functions of one row compute terms, and hand-written kernels call those functions.
///
/// Columns appear in it as numbers and literals as arguments, so queries of one shape share a compiled program.
public final class TermCode {
    /// The first parameters of a function that uses terms.
    public static final String OF_ROW = "GLOBAL const Inputs& in, uint row";

    /// A condition of up to so many operations costs less than the branch that would skip it.
    private static final int FEW_OPERATIONS = 24;

    private final Signature signature = new Signature();
    private final Graph graph = Graph.forGpu();
    private final Lowering lowering;
    private final StringBuilder text = new StringBuilder();

    public TermCode() {
        this(List.of());
    }

    /// @param computed terms that have been computed already, and are read from the columns of these names
    public TermCode(List<Output> computed) {
        Map<Term, Term.Column> columns = new HashMap<>();
        computed.forEach(output -> columns.put(
                output.term(), new Term.Column(output.name(), output.term().type())));
        this.lowering = new Lowering(
                graph,
                this::input,
                term -> columns.containsKey(term) || Lowering.isOpaque(term),
                term -> columns.get(term) instanceof Term.Column column ? input(column) : opaque(term));
    }

    /// Whether a term writes: it makes new text, or works on decimals of 256 bits. Only a [#projectKernel] has room for
    /// that, so the other functions refuse it.
    public static boolean needsRoom(Term term) {
        return term instanceof Term.Apply && Ops.write(Ops.behind(Lowering.forAnyRow(term)));
    }

    private Value input(Term.Column column) {
        UnsupportedStageException.requireFlat(column);
        return Value.input(graph, signature.input(column), column.type(), true);
    }

    private Value lookedUp(Term.Apply call) {
        UnsupportedStageException.requireFlat("a value", call.type());
        Op failed = Op.FALSE;
        for (Term argument : call.arguments()) {
            failed = graph.or(failed, lowering.lower(argument).failed());
        }
        return Value.input(graph, signature.input(call), call.type(), true).failingIf(failed, null);
    }

    private Value opaque(Term term) {
        if (term instanceof Term.Apply call && Lookup.of(call).isPresent()) {
            return lookedUp(call);
        }
        term.walk(part -> {
            if (part instanceof Term.Column column) {
                UnsupportedStageException.requireFlat(column);
            }
        });
        throw new UnsupportedStageException(
                (term instanceof Term.Apply call ? call.function().name() : "a literal of the type " + term.type())
                        + " runs only on the CPU");
    }

    /// Starts a function, such as `"void load_keys(" + OF_ROW + ", PRIVATE Cell* keys)"`, to [#add] when it is whole.
    public RowFunction function(String declaration) {
        return new RowFunction(declaration, false, signature, lowering);
    }

    public TermCode add(RowFunction function) {
        text.append(function.finish());
        return this;
    }

    /// Adds source that uses no term, such as a struct.
    public TermCode declare(String source) {
        text.append('\n').append(source);
        return this;
    }

    public TermCode define(String name, Object value) {
        text.append("#define " + name + " " + value + "\n");
        return this;
    }

    public TermCode include(String... files) {
        text.append(Shaders.include(files));
        return this;
    }

    /// Adds `passes`, which says whether a row meets all the conditions.
    public TermCode passes(List<Term> conditions) {
        return passes("passes", conditions);
    }

    /// Cheap conditions run without a branch between them, so that their loads are in flight together.
    private TermCode passes(String name, List<Term> conditions) {
        RowFunction passes = function("bool " + name + "(" + OF_ROW + ")");
        passes.line("bool holds = true;");
        for (Term condition : conditions) {
            if (!isCheap(condition)) {
                passes.line("if (!holds) return false;");
            }
            passes.line("holds = holds && " + passes.of(passes.use(condition).holds(graph)) + ";");
        }
        passes.line("return holds;");
        return add(passes);
    }

    private boolean isCheap(Term condition) {
        Value value = lowering.lower(condition);
        Set<Op> ops = Ops.behind(value);
        return value.failed().isFalse()
                && ops.size() <= FEW_OPERATIONS
                && ops.stream().noneMatch(op -> op.lane() == Lane.BYTES || signature.isLookedUp(op));
    }

    /// Adds a function that stores a row's value of each term in a `NewColumn`. Every value is computed before any is
    /// stored, since a compiler moves no load ahead of a store.
    private TermCode storeColumns(String name, TermBatch batch) {
        String parameters = OF_ROW + ", GLOBAL const NewColumn* out, Place place"
                + (batch.needsRoom() ? ", PRIVATE Room& room" : "");
        RowFunction store =
                new RowFunction("void " + name + "(" + parameters + ")", batch.needsRoom(), signature, lowering);
        List<String> cells = batch.terms().stream().map(store::cell).toList();
        for (int i = 0; i < cells.size(); i++) {
            DataType type = batch.terms().get(i).type();
            UnsupportedStageException.requireFlat("a result", type);
            store.line("store_result(out[" + i + "], " + RowFunction.layout(type) + ", place, " + cells.get(i) + ");");
        }
        return add(store);
    }

    /// Adds a kernel of `filter.h`.
    public void filterKernel(String name, List<Term> conditions) {
        include("filter.h").passes(name + "_row", conditions).kernel("FILTER_KERNEL", name);
    }

    /// Adds a kernel of `project.h`, or of `text/room.h` for terms that need room.
    public void projectKernel(String name, TermBatch batch) {
        include(batch.needsRoom() ? "text/room.h" : "project.h")
                .storeColumns(name + "_row", batch)
                .kernel(batch.needsRoom() ? "WRITE_KERNEL" : "PROJECT_KERNEL", name);
    }

    private void kernel(String macro, String name) {
        text.append(macro + "(" + name + ", " + name + "_row)\n");
    }

    public Lowering lowering() {
        return lowering;
    }

    public Signature signature() {
        return signature;
    }

    public Shader shader() {
        return Shader.of(Shaders.include("terms.h") + signature.declaration() + text);
    }
}
