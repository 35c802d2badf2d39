package io.broadhead.engine.kernel;

import io.broadhead.engine.column.Layout;
import io.broadhead.expr.DataType;
import io.broadhead.expr.scalar.Lane;
import io.broadhead.expr.scalar.Op;
import java.lang.reflect.Method;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/// Orders a graph's operations and cuts them into loops that are small enough for the JIT to compile and inline whole.
final class ProgramBuilder {
    private static final int MOST_INSTRUCTIONS = 128;

    private static final class Draft {
        final List<Instruction> body = new ArrayList<>();
        final List<Binding> arguments = new ArrayList<>();
        final Map<Op, Integer> values = new HashMap<>();
        final Map<Integer, Integer> groups = new HashMap<>();

        int add(Instruction instruction) {
            body.add(instruction);
            return body.size() - 1;
        }

        int slot(Binding binding) {
            if (!arguments.contains(binding)) {
                arguments.add(binding);
            }
            return arguments.indexOf(binding);
        }
    }

    private final List<DataType> inputs;
    private final BitSet inPlace;
    private final Magnitudes magnitudes;
    private final List<Draft> drafts = new ArrayList<>(List.of(new Draft()));
    private final Map<Op, Draft> homes = new HashMap<>();
    private final Map<Op, Binding> spills = new HashMap<>();
    private final Map<Op, Binding> buffers = new HashMap<>();
    private final List<Program.Tail> tails = new ArrayList<>();

    private ProgramBuilder(List<DataType> inputs, Variant variant) {
        this.inputs = inputs;
        this.inPlace = variant.inPlace();
        this.magnitudes = new Magnitudes(variant);
    }

    /// A program that stops at the first row where `exit` is true.
    static Program build(List<DataType> inputs, Variant variant, Op exit, List<Effect> effects) {
        ProgramBuilder builder = new ProgramBuilder(inputs, variant);
        effects.forEach(builder::writeInPlace);
        builder.exitIf(exit);
        effects.forEach(builder::add);
        List<Program.Part> parts = builder.drafts.stream()
                .filter(draft -> !draft.body.isEmpty())
                .map(draft -> new Program.Part(LoopCache.get(draft.body, variant.wide()), draft.arguments))
                .toList();
        return new Program(parts, builder.tails, builder.spills.size(), builder.buffers.size());
    }

    /// A new string that is a result is written where it is to be stored.
    private void writeInPlace(Effect effect) {
        if (effect instanceof Effect.StoreText(List<Op> words, int target)
                && words.getFirst().kind() instanceof Op.Written) {
            buffers.putIfAbsent(words.getFirst().operands().getFirst(), new Binding.Target(target));
        }
    }

    /// Gives each alternative a branch of its own, which is cheaper than combining them when none is ever
    /// taken.
    private void exitIf(Op condition) {
        Deque<Op> pending = new ArrayDeque<>(List.of(condition));
        Set<Op> seen = new HashSet<>();
        while (!pending.isEmpty()) {
            Op op = pending.pop();
            if (!seen.add(op) || magnitudes.neverTrue(op)) {
                continue;
            }
            if (op.kind() == Op.Logic.OR) {
                op.operands().reversed().forEach(pending::push);
            } else {
                compute(op);
                Draft draft = draftWithRoom();
                draft.add(new Instruction.Exit(value(draft, op)));
            }
        }
    }

    private void add(Effect effect) {
        effect.values().forEach(this::compute);
        Draft draft = draftWithRoom();
        switch (effect) {
            case Effect.Store(Op value, Cell cell, int target) ->
                draft.add(new Instruction.Store(cell, draft.slot(new Binding.Target(target)), value(draft, value)));
            case Effect.StoreText(List<Op> words, int target) ->
                draft.add(new Instruction.StoreText(draft.slot(new Binding.Target(target)), values(draft, words)));
            case Effect.Update(Op value, Method step, int state, int groups, int stride, int offset, var bounded) -> {
                int group = draft.groups.computeIfAbsent(
                        groups,
                        target -> draft.add(
                                new Instruction.Load(Lane.I32, Cell.INT, draft.slot(new Binding.Target(target)))));
                draft.add(new Instruction.Update(
                        bounded != null && magnitudes.sumFits(value) ? bounded : step,
                        draft.slot(new Binding.Target(state)),
                        group,
                        stride,
                        offset,
                        value(draft, value)));
            }
            case Effect.Bulk reduce ->
                tails.add(new Program.Tail(
                        reduce.value().kind() instanceof Op.Input input
                                        && cell(input)
                                                == Cell.holding(reduce.value().lane())
                                ? array(input)
                                : spill(reduce.value()),
                        reduce));
        }
    }

    /// Emits an operation after those that it needs. Chains can be far deeper than the stack, so this does not
    /// recurse.
    private void compute(Op root) {
        Deque<Op> pending = new ArrayDeque<>(List.of(root));
        while (!pending.isEmpty()) {
            Op op = pending.element();
            Optional<Op> missing =
                    op.operands().stream().filter(operand -> !isReady(operand)).findFirst();
            if (missing.isPresent()) {
                pending.push(missing.get());
            } else if (!isReady(pending.pop())) {
                Draft draft = draftWithRoom();
                draft.values.put(op, draft.add(instruction(draft, op)));
                homes.put(op, draft);
            }
        }
    }

    private Instruction instruction(Draft draft, Op op) {
        List<Integer> operands = values(draft, op.operands());
        return switch (op.kind()) {
            case Op.Call(Method body) -> new Instruction.Call(body, operands);
            case Op.Logic operator -> new Instruction.Logic(operator, operands);
            case Op.Write(List<Method> writers) -> new Instruction.Write(writers, draft.slot(buffer(op)), operands);
            case Op.Written _ ->
                new Instruction.Written(draft.slot(buffer(op.operands().getFirst())));
            case Op.Constant _, Op.Input _ -> throw new IllegalArgumentException("a leaf is not computed");
        };
    }

    private Binding buffer(Op write) {
        return buffers.computeIfAbsent(write, _ -> new Binding.Scratch(buffers.size()));
    }

    /// Constants and inputs are read afresh by each loop that needs them.
    private boolean isReady(Op op) {
        return op.kind() instanceof Op.Constant || op.kind() instanceof Op.Input || homes.containsKey(op);
    }

    private Draft draftWithRoom() {
        if (drafts.getLast().body.size() >= MOST_INSTRUCTIONS) {
            drafts.add(new Draft());
        }
        return drafts.getLast();
    }

    private List<Integer> values(Draft draft, List<Op> ops) {
        return ops.stream().map(op -> value(draft, op)).toList();
    }

    /// The instruction of a loop that has a ready operation's value.
    private int value(Draft draft, Op op) {
        return draft.values.computeIfAbsent(
                op,
                _ -> draft.add(
                        switch (op.kind()) {
                            case Op.Constant(Object value, boolean parameter) ->
                                parameter
                                        ? new Instruction.Parameter(op.lane(), draft.slot(new Binding.Fixed(value)))
                                        : new Instruction.Literal(op.lane(), Lane.bits(value));
                            case Op.Input input ->
                                !op.lane().javaType().isPrimitive()
                                        ? new Instruction.Parameter(op.lane(), draft.slot(array(input)))
                                        : new Instruction.Load(op.lane(), cell(input), draft.slot(array(input)));
                            case Op.Call _, Op.Logic _, Op.Write _, Op.Written _ ->
                                new Instruction.Load(op.lane(), Cell.holding(op.lane()), draft.slot(spill(op)));
                        }));
    }

    private Binding spill(Op op) {
        Binding spill = spills.get(op);
        if (spill == null) {
            Cell cell = Cell.holding(op.lane());
            Draft home = homes.getOrDefault(op, drafts.getLast());
            spill = new Binding.Spill(spills.size(), cell);
            home.add(new Instruction.Store(cell, home.slot(spill), value(home, op)));
            spills.put(op, spill);
        }
        return spill;
    }

    private Cell cell(Op.Input input) {
        if (input.word() == Op.Input.VALIDITY) {
            return Cell.MARK;
        }
        DataType type = inputs.get(input.column());
        if (Layout.of(type) == Layout.VIEW) {
            return List.of(Cell.ARRAY, Cell.OFFSET, Cell.LENGTH, Cell.HEAD, Cell.TAIL, Cell.ARRAY)
                    .get(input.word());
        }
        if (inPlace.get(input.column())) {
            return Layout.of(type) == Layout.BIT ? Cell.MARK : Cell.IN_PLACE;
        }
        return Cell.of(type);
    }

    private Binding array(Op.Input input) {
        return new Binding.Input(
                input.column(),
                switch (cell(input)) {
                    case MARK -> input.word() == Op.Input.VALIDITY ? Binding.Part.VALIDITY : Binding.Part.FLAGS;
                    case INT, UNSIGNED_INT -> Binding.Part.INTS;
                    case LONG -> input.word() == 0 ? Binding.Part.LONGS : Binding.Part.HIGHS;
                    case IN_PLACE, HEAD, TAIL -> Binding.Part.IN_PLACE;
                    case OFFSET, LENGTH -> Binding.Part.LONGS;
                    case ARRAY -> input.word() == ViewShortcuts.BUFFERS ? Binding.Part.BUFFERS : Binding.Part.BYTES;
                });
    }
}
