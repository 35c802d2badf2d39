package io.broadhead.io.text;

/// Counts in messages.
public final class Plurals {
    private Plurals() {}

    public static String of(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }
}
