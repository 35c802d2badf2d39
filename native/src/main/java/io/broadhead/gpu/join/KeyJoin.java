package io.broadhead.gpu.join;

import io.broadhead.expr.typed.Term;
import io.broadhead.gpu.codegen.Shader;
import io.broadhead.gpu.operator.Operator;
import io.broadhead.gpu.runtime.Buffer;
import io.broadhead.gpu.runtime.Work;
import io.broadhead.gpu.table.DeviceTable;
import io.broadhead.lazy.step.JoinStep;
import io.broadhead.lazy.step.UniqueKeys;
import java.util.List;
import java.util.stream.Stream;

/// A join whose candidates are the rows with equal keys, which with no keys are all rows.
final class KeyJoin implements Operator {
    /// The held rows and their index.
    ///
    /// @param single whether one candidate for each probing row will do
    record Held(DeviceTable table, KeyIndex index, boolean single) {}

    private final Sides sides;
    private final Terms heldKeys;
    private final Terms probingKeys;
    private final Joiner joiner;

    KeyJoin(JoinStep step) {
        this.sides = new Sides(step, step.buildsLeft());
        this.heldKeys = new Terms(sides.heldKeys());
        this.probingKeys = new Terms(sides.probingKeys());
        this.joiner = new Joiner(sides);
    }

    Sides sides() {
        return sides;
    }

    @Override
    public List<Shader> shaders() {
        return Stream.of(
                        List.of(KeyIndex.KERNELS, Pairs.KERNELS),
                        heldKeys.shaders(),
                        probingKeys.shaders(),
                        joiner.shaders())
                .flatMap(List::stream)
                .distinct()
                .toList();
    }

    @Override
    public DeviceTable run(Work work, List<DeviceTable> inputs) {
        return probe(work, hold(work, sides.held(inputs)), sides.probing(inputs));
    }

    /// Indexes the held rows. It reads whether their keys repeat only if that matters and the plan does not say.
    Held hold(Work work, DeviceTable input) {
        DeviceTable table = input.tightened(work);
        Buffer repeats = work.words(0);
        KeyIndex index = KeyIndex.build(
                work, heldKeys.of(work, table), table.rows(), input.rows().most(), repeats);
        return new Held(
                table,
                index,
                asksOnlyForKeys() || table.rows().most() <= 1 || isUniqueByPlan() || work.readInts(repeats, 1)[0] == 0);
    }

    DeviceTable probe(Work work, Held held, DeviceTable input) {
        DeviceTable probing = input.tightened(work);
        List<DeviceTable> inputs = sides.holdsLeft() ? List.of(held.table, probing) : List.of(probing, held.table);
        Partners found = held.index.find(work, probingKeys.of(work, probing), probing.rows());
        if (asksOnlyForKeys()) {
            return joiner.leftRows(work, inputs, sides.holdsLeft() ? held.index.foundAmong(work, found) : found);
        }
        return joiner.rows(work, inputs, held.single ? found : held.index.rowsOf(work, found));
    }

    private boolean asksOnlyForKeys() {
        return !sides.step().kind().givesPairs() && sides.step().conditions().isEmpty();
    }

    private boolean isUniqueByPlan() {
        List<String> columns = sides.heldKeys().stream()
                .filter(Term.Column.class::isInstance)
                .flatMap(key -> key.columns().stream())
                .toList();
        return UniqueKeys.unlessNull(columns, sides.held(sides.step().inputs()));
    }
}
