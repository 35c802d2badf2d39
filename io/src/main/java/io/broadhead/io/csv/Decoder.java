package io.broadhead.io.csv;

import io.broadhead.engine.column.Vec;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.io.text.Refusal;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Converts one column's fields for one thread.
abstract class Decoder {
    final CsvColumn column;
    final Spelling spelling;
    final Vec out;

    /// Holds the spans of a type that has no 64-bit words to hold them in.
    private long[] scratch = {};

    private long reserved;

    Decoder(CsvColumn column, Spelling spelling) {
        this.column = column;
        this.spelling = spelling;
        this.out = new Vec(column.type(), 1);
    }

    /// @throws Refusal at the first value that does not fit
    final Vec load(CsvCursor cursor, int @Nullable [] rows, int count, MemoryBudget memory) {
        out.ensureCapacity(count);
        out.clear();
        boolean inInts = out.layout().inInts();
        scratch = inInts && scratch.length < count ? new long[count] : scratch;
        long[] words = inInts ? scratch : out.longs();
        if (column.field() < 0) {
            IntStream.range(0, count).forEach(out::setNull);
        } else {
            cursor.fields(column.field(), rows, count, words);
            decode(cursor.records(), words, count);
            if (inInts) {
                narrow(words, count, out.ints());
            }
        }
        long bytes = out.heapBytes() + (long) Long.BYTES * scratch.length;
        if (bytes > reserved) {
            memory.reserve(bytes - reserved);
            reserved = bytes;
        }
        return out;
    }

    private static void narrow(long[] words, int count, int[] ints) {
        for (int i = 0; i < count; i++) {
            ints[i] = (int) words[i];
        }
    }

    /// Replaces the span of each whole field by its value's word, and marks the nulls in [#out].
    abstract void decode(CsvRecords records, long[] words, int count);

    final Refusal refusal(long span) {
        return new Refusal(span, "does not fit the type " + column.type() + "; see withType and withNullValues");
    }
}
