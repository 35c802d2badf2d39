package io.broadhead.expr.regex;

import io.broadhead.expr.body.Utf8;
import java.util.Arrays;

/// Finds the matches of any pattern.
///
/// One backward pass notes at each position which parts of the pattern can still lead to a match. A match is then
/// followed forwards from its start, and never takes a way that fails. So all of a string's matches, with their
/// groups, take time linear in its length, which a search that starts again after each match does not.
///
/// Each pass has an inner loop that calls nothing, and leaves it for a character beyond ASCII or a step not yet known.
final class AutomatonSearcher extends Searcher {
    /// The note of a position inside a character.
    private static final int INSIDE = -2;

    private static final int KEPT_NOTES = 1 << 16;

    private final States states;
    private final Alphabet alphabet;
    private final int start;
    private final boolean bytes;

    /// Each byte's symbol, or [States#undecoded] if it is only part of a character.
    private final int[] symbols = new int[256];

    /// The ordinal of the [Node.Side] that each byte is.
    private final int[] sides = new int[256];

    /// For each position: twice its state, plus 1 if a match starts there.
    private int[] notes = {};

    private int offset;
    private int length;
    private int from;
    private int lastEnd;

    @SuppressWarnings("EnumOrdinal")
    AutomatonSearcher(Automaton automaton, int groups, boolean bytes) {
        super(groups);
        this.states = new States(automaton);
        this.alphabet = automaton.alphabet();
        this.start = automaton.start();
        this.bytes = bytes;
        Arrays.setAll(symbols, unit -> bytes || unit < 0x80 ? alphabet.symbol(unit) : states.undecoded());
        Arrays.setAll(sides, unit -> alphabet.side(alphabet.symbol(unit)).ordinal());
    }

    /// It needs no notes.
    @Override
    boolean occursIn(byte[] string, int first, int count) {
        int[] low = symbols;
        int state = 0;
        for (int end = first + count; ; ) {
            int[] transitions = states.transitions();
            int transition = 0;
            for (; end > first && ((transition = transitions[state + low[string[end - 1] & 0xFF]]) & 1) == 0; end--) {
                state = transition >> 1;
            }
            if (end == first) {
                return (transition(state, alphabet.edge()) & 1) != 0;
            }
            if (transition == States.UNKNOWN) {
                int at = previous(string, first, end);
                transition = transition(states.trim(state), symbol(string, at, end));
                end = at;
            }
            if ((transition & 1) != 0) {
                return transition != States.DEAD;
            }
            state = transition >> 1;
        }
    }

    private int previous(byte[] string, int first, int end) {
        return bytes || string[end - 1] >= 0 ? end - 1 : Utf8.previous(string, first, end);
    }

    /// The symbol of the character between two indices.
    private int symbol(byte[] string, int at, int end) {
        int point = bytes ? string[at] & 0xFF : Utf8.decode(string, at, end);
        return point < symbols.length ? alphabet.low()[point] : alphabet.symbol(point);
    }

    private int transition(int state, int symbol) {
        int known = states.transitions()[state + symbol];
        return known == States.UNKNOWN ? states.transition(state, symbol) : known;
    }

    @Override
    void skip() {
        from = 1;
        length = 0;
    }

    @Override
    void start(int first, int count) {
        offset = first;
        length = count;
        lastEnd = -1;
        if (notes.length <= count || notes.length > Math.max(KEPT_NOTES, 4L * count)) {
            notes = new int[count + count / 2 + 64];
        }
        from = note(text, first, count);
    }

    /// Fills in the notes from the first match on, and gives its position, or one past the end.
    private int note(byte[] string, int first, int count) {
        int[] noted = notes;
        int[] low = symbols;
        int state = states.trim(0);
        int earliest = count + 1;
        for (int end = count; ; ) {
            int[] transitions = states.transitions();
            for (int transition;
                    end > 0 && (transition = transitions[state + low[string[first + end - 1] & 0xFF]]) >= 0;
                    end--) {
                noted[end] = 2 * state + (transition & 1);
                earliest += (end - earliest) & -(transition & 1);
                state = transition >> 1;
            }
            int at = end == 0 ? 0 : previous(string, first, first + end) - first;
            int transition = transition(state, end == 0 ? alphabet.edge() : symbol(string, first + at, first + end));
            if (transition == States.DEAD) {
                return earliest;
            }
            noted[end] = 2 * state + (transition & 1);
            earliest = (transition & 1) != 0 ? end : earliest;
            if (end == 0) {
                return earliest;
            }
            Arrays.fill(noted, at + 1, end, INSIDE);
            state = transition >> 1;
            end = at;
        }
    }

    @Override
    public boolean find() {
        for (int at = seek(); at >= 0; at = seek()) {
            int end = follow(at);
            from = Math.max(end, at + 1);
            if (end != lastEnd) {
                lastEnd = end;
                return true;
            }
        }
        return false;
    }

    @Override
    public int peek() {
        int at = seek();
        return at < 0 ? -1 : offset + at;
    }

    private int seek() {
        int[] noted = notes;
        for (int at = from; at <= length; at++) {
            if ((noted[at] & 1) != 0) {
                return at;
            }
        }
        return -1;
    }

    @SuppressWarnings("EnumOrdinal")
    private int follow(int first) {
        int[] noted = notes;
        byte[] string = text;
        int[] saved = slots;
        for (int slot = 2; slot < saved.length; slot++) {
            saved[slot] = -1;
        }
        int instruction = start;
        int side = first == 0 ? Node.Side.EDGE.ordinal() : sides[string[offset + first - 1] & 0xFF];
        for (int at = first; ; ) {
            long move = states.move(noted[at] >> 1, instruction, side);
            if (States.savesOnce(move)) {
                saved[States.slot(move)] = offset + at;
            } else {
                for (int slot : states.saves(move)) {
                    saved[slot] = offset + at;
                }
            }
            instruction = States.next(move);
            if (instruction < 0) {
                saved[0] = offset + first;
                saved[1] = offset + at;
                return at;
            }
            do {
                at++;
            } while (noted[at] == INSIDE);
            side = sides[string[offset + at - 1] & 0xFF];
        }
    }
}
