package io.broadhead.expr.regex;

import io.broadhead.expr.body.Utf8;
import java.util.Arrays;

/// Finds a pattern's matches for one thread, in one string at a time.
///
/// One backward pass notes at each position which parts of the pattern can still lead to a match. A match is then
/// followed forwards from its start, and never takes a way that fails. So all of a string's matches, with their
/// groups, take time linear in its length, which a search that starts again after each match does not.
public final class Searcher {
    /// The note of a position inside a character.
    private static final int INSIDE = -2;

    private static final int KEPT_NOTES = 1 << 16;

    private final States states;
    private final Alphabet alphabet;
    private final int start;
    private final boolean bytes;
    private final int[] slots;
    private final Node.Side[] sides = new Node.Side[256];

    /// For each position: twice its state, plus 1 if a match starts there.
    private int[] notes = {};

    private byte[] text = {};
    private int offset;
    private int length;
    private int from;
    private int lastEnd;

    Searcher(Automaton automaton, int groups, boolean bytes) {
        this.states = new States(automaton);
        this.alphabet = automaton.alphabet();
        this.start = automaton.start();
        this.bytes = bytes;
        this.slots = new int[2 * (groups + 1)];
        Arrays.setAll(sides, unit -> alphabet.side(alphabet.symbol(unit)));
    }

    /// Whether there is a match, which needs no notes.
    boolean occursIn(byte[] string, int first, int count) {
        int[] low = alphabet.low();
        int[] transitions = states.transitions();
        int state = 0;
        for (int at = first + count - 1; at >= first; at--) {
            int symbol = low[string[at] & 0xFF];
            if (string[at] < 0 && !bytes) {
                int end = at + 1;
                at = Utf8.previous(string, first, end);
                symbol = alphabet.symbol(Utf8.decode(string, at, end));
            }
            int transition = transitions[state + symbol];
            if ((transition & 1) != 0) {
                transition = transition == States.UNKNOWN ? states.transition(states.trim(state), symbol) : transition;
                if ((transition & 1) != 0) {
                    return transition != States.DEAD;
                }
                transitions = states.transitions();
            }
            state = transition >> 1;
        }
        return (transition(state, alphabet.edge()) & 1) != 0;
    }

    private int transition(int state, int symbol) {
        int known = states.transitions()[state + symbol];
        return known == States.UNKNOWN ? states.transition(state, symbol) : known;
    }

    /// Starts on a string that is known to have no match.
    void skip() {
        from = 1;
        length = 0;
    }

    void start(byte[] string, int first, int count) {
        text = string;
        offset = first;
        length = count;
        lastEnd = -1;
        if (notes.length <= count || notes.length > Math.max(KEPT_NOTES, 4L * count)) {
            notes = new int[count + count / 2 + 64];
        }
        from = note(string, first, count);
    }

    /// Fills in the notes from the first match on, and gives its position, or one past the end.
    private int note(byte[] string, int first, int count) {
        int[] noted = notes;
        int[] low = alphabet.low();
        int state = states.trim(0);
        int[] transitions = states.transitions();
        int earliest = count + 1;
        for (int end = count, at; end > 0; end = at) {
            at = end - 1;
            int symbol = low[string[first + at] & 0xFF];
            if (string[first + at] < 0 && !bytes) {
                at = Utf8.previous(string, first, first + end) - first;
                symbol = alphabet.symbol(Utf8.decode(string, first + at, first + end));
                Arrays.fill(noted, at + 1, end, INSIDE);
            }
            int transition = transitions[state + symbol];
            if (transition < 0) {
                transition = transition(state, symbol);
                if (transition == States.DEAD) {
                    return earliest;
                }
                transitions = states.transitions();
            }
            noted[end] = 2 * state + (transition & 1);
            earliest += (end - earliest) & -(transition & 1);
            state = transition >> 1;
        }
        noted[0] = 2 * state + (transition(state, alphabet.edge()) & 1);
        return (noted[0] & 1) != 0 ? 0 : earliest;
    }

    /// Moves to the next match. Matches do not overlap, and an empty one never directly follows another match.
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

    /// The index in the string's array at which the next match would start, or -1.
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

    private int follow(int first) {
        int[] noted = notes;
        for (int slot = 2; slot < slots.length; slot++) {
            slots[slot] = -1;
        }
        int at = first;
        for (int instruction = start; ; ) {
            Automaton.Move move = states.move(
                    noted[at] >> 1, instruction, at == 0 ? Node.Side.EDGE : sides[text[offset + at - 1] & 0xFF]);
            for (int slot : move.saves()) {
                slots[slot] = offset + at;
            }
            instruction = move.next();
            if (instruction < 0) {
                slots[0] = offset + first;
                slots[1] = offset + at;
                return at;
            }
            do {
                at++;
            } while (noted[at] == INSIDE);
        }
    }

    /// The index in the string's array at which a group of the current match starts, or -1 if it took no part. Group 0
    /// is the whole match.
    public int start(int group) {
        return slots[2 * group];
    }

    public int end(int group) {
        return slots[2 * group + 1];
    }
}
