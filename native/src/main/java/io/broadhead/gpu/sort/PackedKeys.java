package io.broadhead.gpu.sort;

import io.broadhead.gpu.runtime.Count;
import io.broadhead.gpu.runtime.Work;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/// Keys as the fewest 32-bit words that order rows as they do, the most significant first. Finding them takes a round
/// trip, and ranking strings takes more.
///
/// @param exact whether rows whose words are equal tie
record PackedKeys(List<PackedWord> words, int rows, boolean exact) {
    /// Exact words, for which long strings are replaced by their ranks.
    static PackedKeys of(Work work, List<SortKey> keys, Count rows) {
        return pack(work, keys, rows, true);
    }

    /// Words that end with the start of the first key that has long strings.
    static PackedKeys leading(Work work, List<SortKey> keys, Count rows) {
        return pack(work, keys, rows, false);
    }

    private record Measuring(SortKey key, List<Supplier<Extent>> nulls, List<Supplier<Extent>> values) {}

    private static PackedKeys pack(Work work, List<SortKey> keys, Count count, boolean ranksLongStrings) {
        List<Measuring> waiting = keys.stream()
                .map(key -> new Measuring(
                        key,
                        measure(work, KeyWord.ofNulls(key), count),
                        TextRanks.suitEntries(key, count) ? List.of() : measure(work, KeyWord.ofValues(key), count)))
                .toList();
        int rows = work.settle(count);
        List<Field> fields = new ArrayList<>();
        for (Measuring measuring : waiting) {
            SortKey key = measuring.key();
            measuring.nulls().forEach(extent -> fields.add(extent.get().field()));
            List<Extent> values = measuring.values().stream().map(Supplier::get).toList();
            if (TextRanks.suitEntries(key, count)) {
                fields.add(TextRanks.ofEntries(work, key.column(), rows).field(key.order()));
            } else if (!values.getLast().cutsStrings()) {
                values.forEach(extent -> fields.add(extent.field()));
            } else if (ranksLongStrings) {
                fields.add(TextRanks.of(work, key.column(), rows).field(key.order()));
            } else {
                values.subList(0, values.size() - 1).forEach(extent -> fields.add(extent.field()));
                return new PackedKeys(PackedWord.of(fields), rows, false);
            }
        }
        return new PackedKeys(PackedWord.of(fields), rows, true);
    }

    private static List<Supplier<Extent>> measure(Work work, List<KeyWord> words, Count rows) {
        return words.stream().map(word -> Extent.measure(work, word, rows)).toList();
    }
}
