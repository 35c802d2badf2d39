package io.broadhead.io.csv;

import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.io.text.TextInput;
import io.broadhead.io.text.TextMorsels;
import java.util.List;
import java.util.stream.Stream;

/// Where a text's rows start, how they are cut, and what their fields are called.
///
/// @param spare whether the last field has no name, and so is a column only if it turns out to hold a value
/// @param notes what was detected or skipped
record CsvLayout(
        TextInput input,
        Dialect dialect,
        long start,
        List<String> names,
        boolean spare,
        CsvRecords.Shape shape,
        List<String> notes) {
    TextMorsels<CsvRecords> open(int chunkBytes, MemoryBudget memory) {
        return TextMorsels.open(input, start, chunkBytes, budget -> new CsvRecords(dialect, shape, budget), memory);
    }

    CsvLayout noting(String note) {
        return new CsvLayout(
                input,
                dialect,
                start,
                names,
                spare,
                shape,
                Stream.concat(notes.stream(), Stream.of(note)).distinct().toList());
    }
}
