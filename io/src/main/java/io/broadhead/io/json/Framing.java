package io.broadhead.io.json;

import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.io.text.TextInput;
import io.broadhead.io.text.TextMorsels;
import java.util.function.Function;
import java.util.function.LongSupplier;

/// How a text holds its rows.
///
/// @param start where the first row may start, which is past the bracket if they are `inArray`
record Framing(TextInput input, boolean inArray, int start) {
    private static final int MOST_LEADING_SPACE = 4 << 10;

    static Framing of(TextInput input) {
        byte[] head = input.start(MOST_LEADING_SPACE);
        int first = 0;
        while (first < head.length && Tokens.isSpace(head[first])) {
            first++;
        }
        boolean inArray = first < head.length && head[first] == '[';
        return new Framing(input, inArray, inArray ? first + 1 : 0);
    }

    /// See [JsonRecords] for `mostRows`.
    TextMorsels<JsonRecords> open(
            int chunkBytes, Function<MemoryBudget, Tree> newTree, LongSupplier mostRows, MemoryBudget memory) {
        return TextMorsels.open(
                input, start, chunkBytes, own -> new JsonRecords(inArray, newTree.apply(own), mostRows, own), memory);
    }
}
