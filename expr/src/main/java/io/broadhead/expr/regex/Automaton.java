package io.broadhead.expr.regex;

import io.broadhead.expr.LimitException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// A pattern as a graph of instructions, numbered from [#MATCH] on.
final class Automaton {
    static final int MATCH = 0;

    private static final int MOST_INSTRUCTIONS = 20_000;

    private sealed interface Instruction {}

    private record Match() implements Instruction {}

    private record Consume(CharSet set, int next) implements Instruction {}

    private record Split(int preferred, int other) implements Instruction {}

    private record Save(int slot, int next) implements Instruction {}

    private record Check(Node.Boundary boundary, int next) implements Instruction {}

    /// What a match does at one position.
    ///
    /// @param saves the slots that take this position: the start of group `g` is `2g`, and its end follows
    /// @param next where it goes on after the next character, or -1 if it ends here
    @SuppressWarnings("ArrayRecordComponent")
    record Move(int[] saves, int next) {}

    private record Path(int instruction, int slot, @Nullable Path before) {}

    private final List<Instruction> instructions = new ArrayList<>(List.of(new Match()));
    private final List<List<Integer>> sources = new ArrayList<>();
    private final Alphabet alphabet;
    private final int start;
    private int compiled;

    /// @throws LimitException if the pattern's repeats make it too large
    Automaton(Node root) {
        start = compile(root, MATCH);
        Set<CharSet> letters = new HashSet<>();
        Set<Node.Boundary> boundaries = EnumSet.noneOf(Node.Boundary.class);
        instructions.forEach(_ -> sources.add(new ArrayList<>(1)));
        for (int i = 0; i < size(); i++) {
            switch (instructions.get(i)) {
                case Match _ -> {}
                case Consume consume -> letters.add(consume.set());
                case Split(int preferred, int other) -> {
                    sources.get(preferred).add(i);
                    sources.get(other).add(i);
                }
                case Save save -> sources.get(save.next()).add(i);
                case Check(Node.Boundary boundary, int next) -> {
                    boundaries.add(boundary);
                    sources.get(next).add(i);
                }
            }
        }
        alphabet = new Alphabet(letters, boundaries);
    }

    int size() {
        return instructions.size();
    }

    int start() {
        return start;
    }

    Alphabet alphabet() {
        return alphabet;
    }

    /// Gives the first instruction of a node that goes on to `next`.
    private int compile(Node node, int next) {
        if (size() > MOST_INSTRUCTIONS || ++compiled > 4 * MOST_INSTRUCTIONS) {
            throw new LimitException(
                    "a pattern may have " + MOST_INSTRUCTIONS + " parts once its repeats are written out");
        }
        return switch (node) {
            case Node.Letter(CharSet set) -> add(new Consume(set, next));
            case Node.Boundary boundary -> add(new Check(boundary, next));
            case Node.Group(Node part, int number) ->
                add(new Save(2 * number, compile(part, add(new Save(2 * number + 1, next)))));
            case Node.Sequence(List<Node> parts) -> {
                int first = next;
                for (Node part : parts.reversed()) {
                    first = compile(part, first);
                }
                yield first;
            }
            case Node.Either(List<Node> choices) -> {
                int first = compile(choices.getLast(), next);
                for (int i = choices.size() - 2; i >= 0; i--) {
                    first = add(new Split(compile(choices.get(i), next), first));
                }
                yield first;
            }
            case Node.Repeat repeat -> repeat(repeat, next);
        };
    }

    private int repeat(Node.Repeat repeat, int next) {
        int first = next;
        int required = repeat.least();
        if (repeat.most() == Node.Repeat.UNLIMITED) {
            int loop = add(new Match());
            first = compile(repeat.part(), loop);
            instructions.set(loop, again(repeat, first, next));
            first = required-- == 0 ? add(again(repeat, first, next)) : first;
        }
        for (int optional = repeat.least(); optional < repeat.most(); optional++) {
            first = add(again(repeat, compile(repeat.part(), first), next));
        }
        for (int i = 0; i < required; i++) {
            first = compile(repeat.part(), first);
        }
        return first;
    }

    private static Split again(Node.Repeat repeat, int part, int next) {
        return repeat.greedy() ? new Split(part, next) : new Split(next, part);
    }

    private int add(Instruction instruction) {
        instructions.add(instruction);
        return size() - 1;
    }

    /// The instructions that lead to a match from a position.
    ///
    /// @param consumers those that do so by consuming the character after it
    BitSet viable(BitSet consumers, Node.Side before, Node.Side after) {
        BitSet viable = (BitSet) consumers.clone();
        viable.set(MATCH);
        Deque<Integer> pending = new ArrayDeque<>(viable.stream().boxed().toList());
        while (!pending.isEmpty()) {
            for (int source : sources.get(pending.pop())) {
                if (!viable.get(source)
                        && !(instructions.get(source) instanceof Check check
                                && !check.boundary().holds(before, after))) {
                    viable.set(source);
                    pending.push(source);
                }
            }
        }
        return viable;
    }

    /// The instructions that consume a symbol and go on to a viable one.
    BitSet consumers(int symbol, BitSet viable) {
        BitSet consumers = new BitSet();
        for (int i = 0; i < size(); i++) {
            if (instructions.get(i) instanceof Consume(CharSet set, int next)
                    && viable.get(next)
                    && alphabet.isIn(symbol, set)) {
                consumers.set(i);
            }
        }
        return consumers;
    }

    /// Whether a match can end nowhere but at the end of the text.
    boolean endsOnlyAtEdge() {
        BitSet viable = new BitSet();
        for (Node.Side before : Node.Side.values()) {
            EnumSet.complementOf(EnumSet.of(Node.Side.EDGE))
                    .forEach(after -> viable.or(viable(new BitSet(), before, after)));
        }
        return !viable.get(start)
                && instructions.stream()
                        .noneMatch(instruction -> instruction instanceof Consume consume && viable.get(consume.next()));
    }

    /// The way that the pattern prefers from a viable instruction, through others that are viable.
    Move move(int from, BitSet viable) {
        BitSet open = (BitSet) viable.clone();
        Deque<Path> pending = new ArrayDeque<>(List.of(new Path(from, -1, null)));
        while (true) {
            Path path = pending.pop();
            if (!open.get(path.instruction())) {
                continue;
            }
            open.clear(path.instruction());
            switch (instructions.get(path.instruction())) {
                case Match _ -> {
                    return new Move(saves(path), -1);
                }
                case Consume consume -> {
                    return new Move(saves(path), consume.next());
                }
                case Split(int preferred, int other) -> {
                    pending.push(new Path(other, -1, path));
                    pending.push(new Path(preferred, -1, path));
                }
                case Save(int slot, int next) -> pending.push(new Path(next, slot, path));
                case Check check -> pending.push(new Path(check.next(), -1, path));
            }
        }
    }

    private static int[] saves(Path last) {
        IntStream.Builder slots = IntStream.builder();
        for (Path path = last; path != null; path = path.before()) {
            slots.add(path.slot());
        }
        return slots.build().filter(slot -> slot >= 0).toArray();
    }
}
