package io.broadhead.expr.regex;

import java.util.Arrays;
import java.util.function.BiPredicate;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// A set of code points.
final class CharSet {
    static final int END = Character.MAX_CODE_POINT + 1;
    static final CharSet NONE = new CharSet(new int[0]);
    static final CharSet ALL = NONE.complement();
    static final CharSet LINE_FEED = of('\n');

    /// Where each range starts and the next gap does, ascending.
    private final int[] edges;

    private CharSet(int[] edges) {
        this.edges = edges;
    }

    static CharSet of(int codePoint) {
        return range(codePoint, codePoint);
    }

    static CharSet range(int first, int last) {
        return new CharSet(new int[] {first, last + 1});
    }

    /// The ranges whose first and last characters alternate in `pairs`.
    static CharSet ranges(String pairs) {
        CharSet set = NONE;
        for (int i = 0; i < pairs.length(); i += 2) {
            set = set.union(range(pairs.charAt(i), pairs.charAt(i + 1)));
        }
        return set;
    }

    /// The code points below `end` that pass a test.
    static CharSet where(int end, IntPredicate test) {
        IntStream.Builder edges = IntStream.builder();
        boolean inside = false;
        for (int point = 0; point <= end; point++) {
            if (inside != (point < end && test.test(point))) {
                inside = !inside;
                edges.add(point);
            }
        }
        return new CharSet(edges.build().toArray());
    }

    IntStream edges() {
        return Arrays.stream(edges);
    }

    boolean contains(int codePoint) {
        int found = Arrays.binarySearch(edges, codePoint);
        return (found >= 0 ? found + 1 : ~found) % 2 == 1;
    }

    /// Whether `other` has a member of this set, which should be small.
    boolean meets(CharSet other) {
        for (int i = 0; i < edges.length; i += 2) {
            for (int point = edges[i]; point < edges[i + 1]; point++) {
                if (other.contains(point)) {
                    return true;
                }
            }
        }
        return false;
    }

    /// The set's one member, or -1 if it has not exactly one.
    int only() {
        return edges.length == 2 && edges[1] == edges[0] + 1 ? edges[0] : -1;
    }

    CharSet complement() {
        return combine(this, (mine, _) -> !mine);
    }

    CharSet union(CharSet other) {
        return combine(other, Boolean::logicalOr);
    }

    private CharSet combine(CharSet other, BiPredicate<Boolean, Boolean> rule) {
        int[] result = new int[edges.length + other.edges.length + 2];
        int size = 0;
        for (int at = 0, mine = 0, theirs = 0; at < END; at = Math.min(edge(mine), other.edge(theirs))) {
            mine += edge(mine) == at ? 1 : 0;
            theirs += other.edge(theirs) == at ? 1 : 0;
            if (rule.test(mine % 2 == 1, theirs % 2 == 1) != (size % 2 == 1)) {
                result[size++] = at;
            }
        }
        result[size] = END;
        return new CharSet(Arrays.copyOf(result, size + size % 2));
    }

    private int edge(int index) {
        return index < edges.length ? edges[index] : END;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof CharSet that && Arrays.equals(edges, that.edges);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(edges);
    }
}
