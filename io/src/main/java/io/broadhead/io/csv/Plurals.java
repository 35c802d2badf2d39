package io.broadhead.io.csv;

/// Counts in messages.
final class Plurals {
    private Plurals() {}

    static String of(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }
}
