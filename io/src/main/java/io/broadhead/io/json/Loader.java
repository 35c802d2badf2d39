package io.broadhead.io.json;

import io.broadhead.engine.column.Layout;
import io.broadhead.engine.column.Vec;
import io.broadhead.io.text.Excerpts;

/// Converts the values of one [Shape] for one thread.
abstract class Loader {
    final Shape shape;

    private int[] found = {};

    /// Holds the spans of a type that has no 64-bit words to hold them in.
    private long[] scratch = {};

    Loader(Shape shape) {
        this.shape = shape;
    }

    /// Loads this member of some of a node's objects.
    final void loadMember(byte[] text, Node parent, int[] objects, int count, Vec out) {
        Node node = parent.member(shape.name());
        found = found.length < count ? new int[count] : found;
        load(text, node, node.entriesIn(parent, objects, count, found), count, out);
    }

    /// Fills a vector that was cleared.
    ///
    /// @param entries increase where they are not [Node#NONE]
    /// @throws Flaw at the first value that does not fit
    final void load(byte[] text, Node node, int[] entries, int count, Vec out) {
        boolean inLongs = !out.layout().inInts() && out.layout() != Layout.STRUCT;
        scratch = inLongs || scratch.length >= count ? scratch : new long[count];
        long[] words = inLongs ? out.longs() : scratch;
        node.spans(entries, count, words);
        convert(new Values(text, node, entries, words, count), out);
        if (out.layout().inInts()) {
            int[] ints = out.ints();
            for (int row = 0; row < count; row++) {
                ints[row] = (int) words[row];
            }
        }
    }

    /// Some entries of a node.
    ///
    /// @param words start as their spans
    @SuppressWarnings("ArrayRecordComponent")
    record Values(byte[] text, Node node, int[] entries, long[] words, int count) {}

    /// Replaces each span by its value's word, and marks the nulls.
    abstract void convert(Values values, Vec out);

    long heapBytes() {
        return (long) Integer.BYTES * found.length + (long) Long.BYTES * scratch.length;
    }

    /// Makes a row null if its span is empty, and says whether it did.
    static boolean takesNull(long[] words, int row, Vec out) {
        if (Vec.length(words[row]) > 0) {
            return false;
        }
        words[row] = 0;
        out.setNull(row);
        return true;
    }

    final Flaw refusal(Values values, int row) {
        return refusal(values, row, "does not fit the type " + shape.type());
    }

    final Flaw refusal(Values values, int row, String predicate) {
        long span = values.node().span(values.entries()[row]);
        Kind kind = Kind.of(values.text(), span);
        String value = switch (kind) {
            case ARRAY, OBJECT -> "an " + kind.noun();
            case STRING -> "the string " + Excerpts.of(values.text(), Kind.content(span));
            case NULL, BOOLEAN, NUMBER -> "the " + kind.noun() + " " + Excerpts.of(values.text(), span);
        };
        return new Flaw(
                Vec.offset(span),
                Shape.field(shape.path()) + " holds " + value + ", which " + predicate
                        + "; see withType, by which str takes any value",
                !shape.given());
    }
}
