package io.broadhead.gpu.codegen;

import static java.util.stream.Collectors.joining;

import io.broadhead.engine.aggregate.Accumulator;
import io.broadhead.engine.aggregate.AggregatePlan;
import io.broadhead.engine.aggregate.state.Extreme;
import io.broadhead.engine.device.Stage;
import io.broadhead.expr.Aggregation;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Schema;
import io.broadhead.expr.grammar.Quoting;
import io.broadhead.expr.scalar.Graph;
import io.broadhead.expr.scalar.Lane;
import io.broadhead.expr.scalar.Lowering;
import io.broadhead.expr.scalar.Value;
import io.broadhead.expr.typed.Term;
import io.broadhead.lazy.step.Output;
import io.broadhead.shaders.Shader;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/// The code of one stage, for either dialect, and what it must be passed.
public final class StageCode {
    private static final String OF_ROW = "(PRIVATE const Inputs& in, uint row";

    private final Stage stage;
    private final Signature signature = new Signature();
    private final Graph graph = Graph.wide();
    private final Lowering lowering = new Lowering(
            graph,
            column -> Value.input(graph, signature.decodedColumn(column), column.type(), true),
            Lowering::isOpaque,
            term -> {
                throw new UnsupportedStageException((term instanceof Term.Apply call
                                ? call.function().name()
                                : "a literal of the type " + term.type())
                        + " runs only on the CPU");
            });
    private final List<Shader> kernels = new ArrayList<>(List.of(Shader.CELL, Shader.INPUTS, Shader.OUTPUTS));
    private final List<StoredColumn> stored = new ArrayList<>();
    private final StringBuilder definitions = new StringBuilder();
    private final StringBuilder functions = new StringBuilder();

    private StageCode(Stage stage) {
        this.stage = stage;
    }

    /// The code of a stage that has no [#refusal].
    public static StageCode of(Stage stage) {
        for (Schema schema : List.of(stage.input(), stage.output())) {
            for (String name : schema.names()) {
                DataType type = schema.dtype(name);
                if (!isHandled(type)) {
                    throw new UnsupportedStageException("the column " + Quoting.quote(name) + " has the type " + type
                            + ", which only the CPU handles");
                }
            }
        }
        StageCode code = new StageCode(stage);
        code.writeConditions();
        switch (stage) {
            case Stage.Projection projection -> code.writeProjection(projection);
            case Stage.Grouping grouping -> code.writeGrouping(grouping.plan());
        }
        return code;
    }

    private static boolean isHandled(DataType type) {
        return switch (type.decoded()) {
            case DataType.Bool _,
                    DataType.Int _,
                    DataType.Floating _,
                    DataType.Decimal _,
                    DataType.Text _,
                    DataType.Days _,
                    DataType.Timestamp _,
                    DataType.TimeOfDay _,
                    DataType.Elapsed _ -> true;
            default -> false;
        };
    }

    /// Why no GPU can run a stage, if none can.
    public static Optional<String> refusal(Stage stage) {
        try {
            var _ = of(stage);
            return Optional.empty();
        } catch (UnsupportedStageException e) {
            return Optional.ofNullable(e.getMessage());
        }
    }

    public Stage stage() {
        return stage;
    }

    public Signature signature() {
        return signature;
    }

    /// The stage's output, less the input columns that a projection with no conditions passes on untouched.
    public List<StoredColumn> stored() {
        return List.copyOf(stored);
    }

    public String source(Dialect dialect) {
        return dialect.program(signature.definitions() + definitions
                + kernels.stream().map(Shader::text).collect(joining("\n"))
                + "\n#line 1 \"stage\"" + functions);
    }

    private void writeConditions() {
        RowFunction passes = function("bool passes" + OF_ROW + ")");
        for (Term condition : stage.conditions()) {
            passes.line("if (!" + passes.of(passes.use(condition).holds(graph)) + ") return false;");
        }
        passes.line("return true;");
        functions.append(passes.finish());
    }

    private void writeProjection(Stage.Projection projection) {
        boolean filtered = !stage.conditions().isEmpty();
        define("FILTERED", filtered);
        kernels.addAll(filtered ? List.of(Shader.FILTER, Shader.PROJECT) : List.of(Shader.PROJECT));
        writeColumns(projection.outputs().stream()
                .filter(output -> filtered || !(output.term() instanceof Term.Column))
                .toList());
    }

    private void writeGrouping(AggregatePlan plan) {
        if (plan.beyondFolds().orElse(null) instanceof Aggregation function) {
            throw new UnsupportedStageException("the aggregate " + function.symbol() + " runs only on the CPU");
        }
        List<Term> keys = plan.keys();
        Schema schema = stage.output();
        define("KEY_COUNT", keys.size());
        define("WORD_COUNT", plan.words());
        define("EXTREME_COUNT", plan.extremes().size());
        kernels.addAll(List.of(Shader.FOLDS, keys.isEmpty() ? Shader.REDUCE : Shader.GROUP));
        writeColumns(IntStream.range(0, keys.size())
                .mapToObj(i -> new Output(schema.names().get(i), keys.get(i)))
                .toList());
        schema.names().stream()
                .skip(keys.size())
                .forEach(name -> stored.add(new StoredColumn(name, schema.dtype(name), null)));
        if (!keys.isEmpty()) {
            writeKeys(keys);
        }
        writeFolds(plan);
    }

    private void writeColumns(List<Output> outputs) {
        RowFunction store = function("void store_columns" + OF_ROW + ", Outputs out)");
        Schema schema = stage.output();
        for (Output output : outputs) {
            DataType type = schema.dtype(output.name());
            String place = "(out, " + stored.size() + ", " + RowFunction.layout(type) + ", ";
            // Strings may stay encoded whatever their type says, and other values only in a dictionary type.
            if (output.term() instanceof Term.Column column
                    && (type.equals(column.type()) || type.decoded() instanceof DataType.Text)) {
                store.line("store_copy" + place + "in, " + signature.copiedColumn(column) + ", row);");
                stored.add(new StoredColumn(output.name(), type, column));
            } else {
                store.line("store" + place + store.cell(output.term()) + ");");
                stored.add(new StoredColumn(output.name(), type, null));
            }
        }
        functions.append(store.finish());
    }

    private void writeKeys(List<Term> keys) {
        RowFunction load = function("void load_keys" + OF_ROW + ", PRIVATE Cell* keys)");
        for (int i = 0; i < keys.size(); i++) {
            String cell =
                    keys.get(i) instanceof Term.Column column && column.type().decoded() instanceof DataType.Text
                            ? "load_text_key(in, " + signature.decodedColumn(column) + ", row)"
                            : load.cell(keys.get(i));
            load.line("keys[" + i + "] = " + cell + ";");
        }
        functions.append(load.finish());
    }

    private void writeFolds(AggregatePlan plan) {
        RowFunction start = function("void start_words(PRIVATE State& state)");
        RowFunction fold = function("void fold_values" + OF_ROW + ", PRIVATE State& state)");
        RowFunction store = function("void store_extremes(PRIVATE const State& state, Outputs out)");
        plan.accumulators().stream().map(Accumulator::term).distinct().forEach(fold::use);
        for (Accumulator accumulator : plan.accumulators()) {
            int offset = plan.offset(accumulator);
            for (int word = offset; word < offset + accumulator.fold().words(); word++) {
                start.line("state.words[" + word + "] = "
                        + RowFunction.constant(Lane.I64, accumulator.fold().initial()) + ";");
            }
            fold.line("fold_" + accumulator.fold().name().toLowerCase(Locale.ROOT) + "(state.words + " + offset + ", "
                    + fold.of(accumulator.operand(lowering)) + ");");
        }
        List<Extreme> extremes = plan.extremes();
        for (int i = 0; i < extremes.size(); i++) {
            Term term = extremes.get(i).term();
            int column = stored.size() - extremes.size() + i;
            fold.line("fold_extreme(state.extremes + " + i + ", "
                    + extremes.get(i).greatest() + ", " + fold.cell(term) + ");");
            store.line(
                    "store(out, " + column + ", " + RowFunction.layout(term.type()) + ", state.extremes[" + i + "]);");
        }
        functions.append(start.finish()).append(fold.finish()).append(store.finish());
    }

    private RowFunction function(String declaration) {
        return new RowFunction(declaration, signature, lowering);
    }

    private void define(String name, Object value) {
        definitions.append("#define " + name + " " + value + "\n");
    }
}
