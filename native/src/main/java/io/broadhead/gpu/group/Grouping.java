package io.broadhead.gpu.group;

import io.broadhead.engine.aggregate.Accumulator;
import io.broadhead.engine.aggregate.AggregatePlan;
import io.broadhead.engine.aggregate.Partials;
import io.broadhead.engine.aggregate.state.Extreme;
import io.broadhead.engine.column.Layout;
import io.broadhead.engine.device.Stage;
import io.broadhead.expr.Aggregation;
import io.broadhead.expr.Schema;
import io.broadhead.expr.scalar.Lane;
import io.broadhead.expr.typed.Term;
import io.broadhead.gpu.codegen.RowFunction;
import io.broadhead.gpu.codegen.Shader;
import io.broadhead.gpu.codegen.Signature;
import io.broadhead.gpu.codegen.TermCode;
import io.broadhead.gpu.codegen.UnsupportedStageException;
import io.broadhead.gpu.operator.Operator;
import io.broadhead.gpu.primitive.Fill;
import io.broadhead.gpu.runtime.Argument;
import io.broadhead.gpu.runtime.Buffer;
import io.broadhead.gpu.runtime.Count;
import io.broadhead.gpu.runtime.Declined;
import io.broadhead.gpu.runtime.Work;
import io.broadhead.gpu.table.DeviceTable;
import io.broadhead.gpu.table.Download;
import io.broadhead.gpu.table.Inputs;
import io.broadhead.gpu.table.NewColumn;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/// Dispatches `reduce.h` or `group.h`, and has the engine merge their partial states.
public final class Grouping implements Operator {
    /// Enough that the engine has few states to merge, and few enough that a large table fills a large GPU.
    private static final int ROWS_PER_STATE = 128;

    /// Most groupings have few keys, so the table starts small. Once it overflows it has two slots for each row.
    private static final int FEW_SLOTS = 1 << 16;

    private static final int WORDS_PER_SLOT = 4;

    private final AggregatePlan plan;
    private final Signature signature;
    private final Shader shader;

    public Grouping(Stage.Grouping stage) {
        this.plan = stage.plan();
        if (plan.beyondFolds().orElse(null) instanceof Aggregation function) {
            throw new UnsupportedStageException("the aggregate " + function.symbol() + " runs only on the CPU");
        }
        List<Term> keys = plan.keys();
        TermCode code = new TermCode()
                .define("KEY_COUNT", keys.size())
                .define("WORD_COUNT", plan.words())
                .define("EXTREME_COUNT", plan.extremes().size())
                .include("folds.h")
                .passes(stage.conditions())
                .storeColumns(keys);
        RowFunction load = code.function("void load_keys(" + TermCode.OF_ROW + ", PRIVATE Cell* keys)");
        for (int i = 0; i < keys.size(); i++) {
            load.line("keys[" + i + "] = " + load.cell(keys.get(i)) + ";");
        }
        writeFolds(code.add(load));
        this.signature = code.signature();
        this.shader = code.include(keys.isEmpty() ? "reduce.h" : "group.h").shader();
    }

    private void writeFolds(TermCode code) {
        RowFunction start = code.function("void start_words(PRIVATE State& state)");
        RowFunction fold = code.function("void fold_values(" + TermCode.OF_ROW + ", PRIVATE State& state)");
        RowFunction store = code.function(
                "void store_extremes(PRIVATE const State& state, GLOBAL const NewColumn* out, Place place)");
        plan.accumulators().stream().map(Accumulator::term).distinct().forEach(fold::use);
        for (Accumulator accumulator : plan.accumulators()) {
            int offset = plan.offset(accumulator);
            for (int word = offset; word < offset + accumulator.fold().words(); word++) {
                start.line("state.words[" + word + "] = "
                        + RowFunction.constant(Lane.I64, accumulator.fold().initial()) + ";");
            }
            fold.line("fold_" + accumulator.fold().name().toLowerCase(Locale.ROOT) + "(state.words + " + offset + ", "
                    + fold.of(accumulator.operand(code.lowering())) + ");");
        }
        List<Extreme> extremes = plan.extremes();
        for (int i = 0; i < extremes.size(); i++) {
            Term term = extremes.get(i).term();
            int column = plan.keys().size() + 1 + plan.words() + i;
            fold.line("fold_extreme(state.extremes + " + i + ", "
                    + extremes.get(i).greatest() + ", " + fold.cell(term) + ");");
            store.line("store(out[" + column + "], " + RowFunction.layout(term.type()) + ", place, state.extremes[" + i
                    + "]);");
        }
        code.add(start).add(fold).add(store);
    }

    @Override
    public List<Shader> shaders() {
        return List.of(shader);
    }

    @Override
    public DeviceTable run(Work work, List<DeviceTable> tables) {
        Count rows = tables.getFirst().rows();
        Inputs inputs = Inputs.of(work, signature, tables.getFirst());
        DeviceTable states = plan.keys().isEmpty() ? reduce(work, inputs, rows) : group(work, inputs, rows, FEW_SLOTS);
        return DeviceTable.of(work, Partials.finish(plan, Download.of(work, states), work.context()));
    }

    private DeviceTable reduce(Work work, Inputs inputs, Count rows) {
        int count = Math.ceilDiv(rows.most(), ROWS_PER_STATE);
        return states(
                work,
                inputs,
                count,
                out -> work.dispatch(shader.kernel("reduce"), count, inputs, rows, Argument.word(count), out));
    }

    private DeviceTable group(Work work, Inputs inputs, Count rows, long mostSlots) {
        long ample = Math.max(Work.GROUP_SIZE, Long.highestOneBit(4L * rows.most() - 1));
        long slotCount = Math.min(ample, mostSlots);
        Buffer slots = Fill.ints(work, WORDS_PER_SLOT * slotCount, 0);
        Buffer tally = work.words(slotCount, 0);
        Buffer links = work.allocateInts(rows.most());
        work.dispatch(shader.kernel("assign_slots"), rows.most(), inputs, rows, slots, tally, links);
        work.dispatch(shader.kernel("number_lists"), slotCount, slots, tally);
        int[] listsAndOverflow = work.readInts(tally.skip(Long.BYTES), 2);
        if (listsAndOverflow[1] != 0) {
            if (slotCount == ample) {
                throw new Declined("its keys collide");
            }
            return group(work, inputs, rows, ample);
        }
        int lists = listsAndOverflow[0];
        Buffer heads = Fill.ints(work, lists, 0);
        work.dispatch(shader.kernel("link_rows"), rows.most(), rows, slots, heads, links);
        return states(
                work,
                inputs,
                lists,
                out -> work.dispatch(
                        shader.kernel("fold_lists"), lists, inputs, Argument.word(lists), heads, links, out));
    }

    private DeviceTable states(Work work, Inputs inputs, int count, Consumer<Argument> write) {
        Schema schema = plan.partialSchema();
        List<NewColumn> columns = schema.dtypes().stream()
                .map(type -> NewColumn.of(work, Layout.of(type), count, true))
                .toList();
        write.accept(Argument.array(columns));
        return new DeviceTable(
                schema,
                IntStream.range(0, columns.size())
                        .mapToObj(i -> columns.get(i).written(schema.dtypes().get(i), inputs.texts()))
                        .toList(),
                Count.of(count));
    }
}
