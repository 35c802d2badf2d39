package io.broadhead.expr.regex;

import io.broadhead.expr.text.UnicodeTables;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;

/// The characters that differ only in case, by Unicode's simple folding.
final class CaseOrbits {
    private static final CharSet[] ASCII = IntStream.rangeClosed('a', 'z')
            .mapToObj(letter -> CharSet.of(letter).union(CharSet.of(Character.toUpperCase(letter))))
            .toArray(CharSet[]::new);

    private static final class Unicode {
        static final CharSet[] ORBITS = orbits();

        private Unicode() {}
    }

    private CaseOrbits() {}

    private static CharSet[] orbits() {
        Map<Integer, CharSet> byFolded = new HashMap<>();
        for (int point = 0; point < UnicodeTables.END_OF_CASES; point++) {
            int folded = Character.toLowerCase(Character.toUpperCase(point));
            // Only Turkish pairs the dotted and dotless letters with the plain ones.
            if (folded != point && point != 'İ' && point != 'ı') {
                byFolded.merge(folded, CharSet.of(point).union(CharSet.of(folded)), CharSet::union);
            }
        }
        return byFolded.values().toArray(CharSet[]::new);
    }

    /// A set with every other case of its members. Bytes have only ASCII's cases.
    static CharSet closure(CharSet set, boolean bytes) {
        CharSet closed = set;
        for (CharSet orbit : bytes ? ASCII : Unicode.ORBITS) {
            closed = orbit.meets(set) ? closed.union(orbit) : closed;
        }
        return closed;
    }
}
