package io.broadhead.gpu.codegen;

import io.broadhead.expr.DataType;
import io.broadhead.expr.grammar.Quoting;
import io.broadhead.expr.scalar.Graph;
import io.broadhead.expr.scalar.Lowering;
import io.broadhead.expr.scalar.Value;
import io.broadhead.expr.typed.Term;
import io.broadhead.shaders.Shaders;
import java.util.List;

/// Builds a shader in which functions of one row compute terms, and hand-written kernels call those functions.
///
/// Columns appear in it as numbers and literals as arguments, so queries of one shape share a compiled program.
public final class TermCode {
    /// The first parameters of a function that uses terms.
    public static final String OF_ROW = "GLOBAL const Inputs& in, uint row";

    private final Signature signature = new Signature();
    private final Graph graph = Graph.wide();
    private final Lowering lowering = new Lowering(graph, this::input, Lowering::isOpaque, term -> {
        throw new UnsupportedStageException(
                (term instanceof Term.Apply call ? call.function().name() : "a literal of the type " + term.type())
                        + " runs only on the CPU");
    });
    private final StringBuilder text = new StringBuilder();

    private Value input(Term.Column column) {
        requireHandled("the column " + Quoting.quote(column.name()), column.type());
        return Value.input(graph, signature.column(column), column.type(), true);
    }

    private static void requireHandled(String what, DataType type) {
        switch (type.decoded()) {
            case DataType.Bool _,
                    DataType.Int _,
                    DataType.Floating _,
                    DataType.Decimal _,
                    DataType.Text _,
                    DataType.Days _,
                    DataType.Timestamp _,
                    DataType.TimeOfDay _,
                    DataType.Elapsed _ -> {}
            default -> throw UnsupportedStageException.ofType(what, type);
        }
    }

    /// Starts a function, such as `"void load_keys(" + OF_ROW + ", PRIVATE Cell* keys)"`, to [#add] when it is whole.
    public RowFunction function(String declaration) {
        return new RowFunction(declaration, signature, lowering);
    }

    public TermCode add(RowFunction function) {
        text.append(function.finish());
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
        RowFunction passes = function("bool passes(" + OF_ROW + ")");
        for (Term condition : conditions) {
            passes.line("if (!" + passes.of(passes.use(condition).holds(graph)) + ") return false;");
        }
        passes.line("return true;");
        return add(passes);
    }

    /// Adds `store_columns`, which stores a row's value of each term in a `NewColumn`.
    public TermCode storeColumns(List<Term> terms) {
        RowFunction store = function("void store_columns(" + OF_ROW + ", GLOBAL const NewColumn* out, Place place)");
        for (int i = 0; i < terms.size(); i++) {
            Term term = terms.get(i);
            String cell = store.cell(term);
            requireHandled("a result", term.type());
            store.line("store(out[" + i + "], " + RowFunction.layout(term.type()) + ", place, " + cell + ");");
        }
        return add(store);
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
