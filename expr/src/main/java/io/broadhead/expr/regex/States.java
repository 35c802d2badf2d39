package io.broadhead.expr.regex;

import io.broadhead.expr.LimitException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/// One thread's deterministic form of an [Automaton], which reads text backwards and is built as far as the text
/// needs.
///
/// A state belongs to a position, and says which instructions can consume the character after it and go on to a match.
/// It is known by the offset of its row in [#transitions]. The state at the end of the text is 0.
final class States {
    /// A transition that has not been worked out. Like one that finds a match, it is odd.
    static final int UNKNOWN = -1;

    /// A transition, also odd, after which no match starts either there or anywhere earlier.
    static final int DEAD = -3;

    private static final int SIDES = Node.Side.values().length;
    private static final long KEPT_BYTES = 2 << 20;
    private static final long MOST_BYTES = 256 << 20;
    private static final int STATE_BYTES = 160;
    private static final long[] NO_MOVES = {};

    private record State(BitSet consumers, Node.Side after) {}

    private final Automaton automaton;
    private final Alphabet alphabet;
    private final int rowBits;
    private final boolean canDie;
    private final Map<State, Integer> offsets = new HashMap<>();
    private final List<State> states = new ArrayList<>();
    private final List<int[]> saves = new ArrayList<>();
    private int[] transitions = {};
    private long[][] moves = {};
    private long bytes;

    States(Automaton automaton) {
        this.automaton = automaton;
        this.alphabet = automaton.alphabet();
        this.canDie = automaton.endsOnlyAtEdge();
        this.rowBits = Integer.SIZE - Integer.numberOfLeadingZeros(undecoded());
        clear();
    }

    /// For each state and each symbol that comes before it: twice the state before that symbol, plus 1 if a match
    /// starts after the symbol. The array changes as states are added.
    int[] transitions() {
        return transitions;
    }

    /// Works out an [#UNKNOWN] transition.
    int transition(int offset, int symbol) {
        State state = states.get(offset >> rowBits);
        BitSet viable = automaton.viable(state.consumers(), alphabet.side(symbol), state.after());
        BitSet consumers = automaton.consumers(symbol, viable);
        int starts = viable.get(automaton.start()) ? 1 : 0;
        int transition = canDie && starts == 0 && consumers.isEmpty() && symbol != alphabet.edge()
                ? DEAD
                : 2 * offset(new State(consumers, alphabet.side(symbol))) + starts;
        transitions[offset + symbol] = transition;
        return transition;
    }

    /// Works out every transition, unless there are more than `most`.
    Optional<int[]> all(int most) {
        for (int state = 0; state < states.size(); state++) {
            if ((long) states.size() * undecoded() > most) {
                return Optional.empty();
            }
            for (int symbol = 0; symbol < undecoded(); symbol++) {
                var _ = transition(state << rowBits, symbol);
            }
        }
        return Optional.of(Arrays.copyOf(transitions, states.size() << rowBits));
    }

    /// The column of [#transitions] that is never filled in, for a byte that is only part of a character.
    int undecoded() {
        return alphabet.edge() + 1;
    }

    /// What a match that has come to an instruction does at a position with this state, after the [Node.Side] with an
    /// ordinal. It is an [Automaton.Move] as one number, which the methods below take apart.
    long move(int offset, int instruction, int before) {
        long[] known = moves[offset >> rowBits];
        int index = instruction * SIDES + before;
        return index < known.length && known[index] != 0
                ? known[index]
                : newMove(offset >> rowBits, instruction, before);
    }

    private long newMove(int number, int instruction, int before) {
        if (moves[number].length == 0) {
            grow((long) Long.BYTES * SIDES * automaton.size());
            moves[number] = new long[SIDES * automaton.size()];
        }
        State state = states.get(number);
        Automaton.Move move = automaton.move(
                instruction, automaton.viable(state.consumers(), Node.Side.values()[before], state.after()));
        int[] slots = move.saves();
        // Slot 0 is set last, so it can take a position that is not to be saved.
        int saved = slots.length > 1 ? ~saves.size() : slots.length == 1 ? slots[0] : 0;
        if (saved < 0) {
            grow(STATE_BYTES + (long) Integer.BYTES * slots.length);
            saves.add(slots);
        }
        long packed = (long) saved << Integer.SIZE | (move.next() + 2);
        moves[number][instruction * SIDES + before] = packed;
        return packed;
    }

    static int next(long move) {
        return (int) move - 2;
    }

    /// Whether a move saves the position in just its [#slot], rather than in its [#saves].
    static boolean savesOnce(long move) {
        return move >= 0;
    }

    static int slot(long move) {
        return (int) (move >> Integer.SIZE);
    }

    int[] saves(long move) {
        return saves.get(~slot(move));
    }

    /// Forgets all states but one if they have grown many, and gives that one's offset.
    int trim(int offset) {
        if (bytes <= KEPT_BYTES) {
            return offset;
        }
        State kept = states.get(offset >> rowBits);
        clear();
        return offset(kept);
    }

    private void clear() {
        offsets.clear();
        states.clear();
        transitions = new int[0];
        saves.clear();
        moves = new long[0][];
        bytes = 0;
        var _ = offset(new State(new BitSet(), Node.Side.EDGE));
    }

    private int offset(State state) {
        if (offsets.get(state) instanceof Integer known) {
            return known;
        }
        grow(STATE_BYTES + automaton.size() / Byte.SIZE + ((long) Integer.BYTES << rowBits));
        if (states.size() == moves.length) {
            int filled = transitions.length;
            moves = Arrays.copyOf(moves, 2 * moves.length + 4);
            transitions = Arrays.copyOf(transitions, moves.length << rowBits);
            Arrays.fill(transitions, filled, transitions.length, UNKNOWN);
        }
        int offset = states.size() << rowBits;
        moves[states.size()] = NO_MOVES;
        states.add(state);
        offsets.put(state, offset);
        return offset;
    }

    private void grow(long more) {
        bytes += more;
        if (bytes > MOST_BYTES) {
            clear();
            throw new LimitException(
                    "locating a pattern's matches in one string needs more than 256 MiB; simplify the pattern");
        }
    }
}
