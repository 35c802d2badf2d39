package io.broadhead.expr.regex;

import io.broadhead.expr.body.Utf8;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Finds the matches of a pattern that is one character of a set or a run of them, such as `\s+` or `([^a-z])`, by
/// looking each byte up.
final class RunSearcher extends Searcher {
    /// Such a pattern, in which every group is the whole match.
    ///
    /// @param members whether each byte is a member, or part of one
    /// @param single whether a match is one character
    @SuppressWarnings("ArrayRecordComponent")
    record Run(boolean[] members, boolean single, boolean bytes) {
        /// Null for any other pattern, and for a set that has some characters beyond ASCII but not all.
        static @Nullable Run of(Node node, boolean bytes) {
            return switch (node) {
                case Node.Group group -> of(group.part(), bytes);
                case Node.Sequence(List<Node> parts) when parts.size() == 1 -> of(parts.getFirst(), bytes);
                case Node.Letter(CharSet set) -> of(set, true, bytes);
                case Node.Repeat(Node.Letter(CharSet set), int least, int most, boolean greedy)
                when least == 1 && most == Node.Repeat.UNLIMITED && greedy -> of(set, false, bytes);
                default -> null;
            };
        }

        private static @Nullable Run of(CharSet set, boolean single, boolean bytes) {
            if (!bytes && set.edges().anyMatch(edge -> edge > 0x80 && edge < CharSet.END)) {
                return null;
            }
            boolean[] members = new boolean[256];
            for (int unit = 0; unit < members.length; unit++) {
                members[unit] = set.contains(unit);
            }
            return new Run(members, single, bytes);
        }
    }

    private final Run run;
    private int from;
    private int end;

    RunSearcher(Run run, int groups) {
        super(groups);
        this.run = run;
    }

    @Override
    boolean occursIn(byte[] string, int first, int count) {
        return next(string, first, first + count, true) < first + count;
    }

    @Override
    void start(int first, int count) {
        from = first;
        end = first + count;
    }

    @Override
    void skip() {
        from = end;
    }

    /// The first index from `at` on whose byte is a `member`, or is not; or else `stop`.
    private int next(byte[] string, int at, int stop, boolean member) {
        boolean[] members = run.members();
        while (at < stop && members[string[at] & 0xFF] != member) {
            at++;
        }
        return at;
    }

    @Override
    public int peek() {
        int first = next(text, from, end, true);
        return first < end ? first : -1;
    }

    @Override
    public boolean find() {
        int first = peek();
        if (first < 0) {
            return false;
        }
        from = !run.single()
                ? next(text, first + 1, end, false)
                : run.bytes() ? first + 1 : Utf8.next(text, first, end);
        for (int slot = 0; slot < slots.length; slot += 2) {
            slots[slot] = first;
            slots[slot + 1] = from;
        }
        return true;
    }
}
