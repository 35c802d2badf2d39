package io.broadhead.expr.grammar;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/// The message for a name that does not exist.
public final class Suggestions {
    private static final int MOST_LISTED = 12;

    private Suggestions() {}

    /// Names the nearest known name if it could be a slip, and else lists the first few.
    public static String unknown(String kind, String name, Collection<String> known) {
        String problem = "no " + kind + " " + Quoting.quote(name);
        int tolerance = Math.max(1, Math.min(3, name.length() / 3));
        Optional<String> nearest = known.stream()
                .filter(other -> Math.abs(other.length() - name.length()) <= tolerance)
                .filter(other -> distance(name, other) <= Math.min(tolerance, name.length() - 1))
                .min(Comparator.comparingInt(other -> distance(name, other)));
        if (nearest.isPresent()) {
            return problem + "; did you mean " + Quoting.quote(nearest.get()) + "?";
        }
        String listed = known.stream().limit(MOST_LISTED).map(Quoting::quote).collect(Collectors.joining(", "));
        return known.isEmpty() ? problem : problem + " among " + listed + (known.size() > MOST_LISTED ? ", ..." : "");
    }

    /// Edit distance, blind to case, with a swap of neighbours as one edit.
    private static int distance(String first, String second) {
        String a = first.toLowerCase(Locale.ROOT);
        String b = second.toLowerCase(Locale.ROOT);
        int[] before = new int[b.length() + 1];
        int[] previous = IntStream.rangeClosed(0, b.length()).toArray();
        for (int i = 1; i <= a.length(); i++) {
            int[] current = new int[b.length() + 1];
            current[0] = i;
            for (int j = 1; j <= b.length(); j++) {
                int replace = previous[j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                current[j] = Math.min(replace, Math.min(previous[j], current[j - 1]) + 1);
                if (i > 1 && j > 1 && a.charAt(i - 1) == b.charAt(j - 2) && a.charAt(i - 2) == b.charAt(j - 1)) {
                    current[j] = Math.min(current[j], before[j - 2] + 1);
                }
            }
            before = previous;
            previous = current;
        }
        return previous[b.length()];
    }
}
