package io.broadhead.gpu.hash;

import static java.util.Objects.requireNonNull;

import io.broadhead.engine.column.Layout;
import io.broadhead.expr.DataType;
import io.broadhead.expr.scalar.Words;
import io.broadhead.gpu.runtime.Argument;
import io.broadhead.gpu.runtime.Buffer;
import io.broadhead.gpu.runtime.Count;
import io.broadhead.gpu.runtime.Work;
import io.broadhead.gpu.table.Stored;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/// A key with few values, as `Digit` in `hash/groups.h`. Such keys spell a row's slot, which then needs no hash.
///
/// @param least the value that is the digit 0
/// @param radix how many values it can have, null included
record Digit(Key key, int least, long radix) implements Argument {
    /// Each thread that measures a key reads so many rows, `RANGE_ROWS` in `hash/numbering.h`.
    private static final int RANGE_ROWS = 32;

    /// A digit for each key, if they can have no more than so many combinations.
    ///
    /// @param measures whether to find the range of wider integers, which takes a pass over each and a round trip
    static Optional<List<Digit>> of(Work work, List<Key> keys, Count rows, long most, boolean measures) {
        List<Key> wide = keys.stream().filter(key -> byType(key).isEmpty()).toList();
        if (!wide.stream().allMatch(key -> measures && isWhole(key.column().type()))) {
            return Optional.empty();
        }
        Map<Key, Buffer> ranges = new HashMap<>();
        wide.forEach(key -> ranges.put(key, measure(work, key, rows)));
        List<Digit> digits = keys.stream()
                .map(key -> byType(key).orElseGet(() -> within(key, work.readInts(requireNonNull(ranges.get(key)), 2))))
                .toList();
        return combinations(digits) <= (double) most ? Optional.of(digits) : Optional.empty();
    }

    static double combinations(List<Digit> digits) {
        return digits.stream().mapToDouble(Digit::radix).reduce(1, (a, b) -> a * b);
    }

    private static Optional<Digit> byType(Key key) {
        Stored stored = key.column().stored();
        if (key.entryNumbers().isPresent()) {
            return Optional.of(
                    new Digit(key, 0, requireNonNull(stored.dictionary()).size() + 1L));
        }
        return switch (stored.layout()) {
            case BIT -> Optional.of(new Digit(key, 0, 2 + 1));
            case BYTE -> Optional.of(new Digit(key, 0, (1 << Byte.SIZE) + 1));
            case SHORT -> Optional.of(new Digit(key, 0, (1 << Short.SIZE) + 1));
            default -> Optional.empty();
        };
    }

    private static boolean isWhole(DataType type) {
        return (Layout.of(type) == Layout.INT || Layout.of(type) == Layout.LONG)
                && !(type.decoded() instanceof DataType.Floating);
    }

    private static Buffer measure(Work work, Key key, Count rows) {
        Buffer range = work.words(0);
        work.dispatch(
                Numbering.KERNELS.kernel("measure_range"), Math.ceilDiv(rows.most(), RANGE_ROWS), key, rows, range);
        return range;
    }

    /// A range that touches either end of the 32-bit integers may go on beyond it, and so counts as endless.
    private static Digit within(Key key, int[] range) {
        int least = range[0] ^ Integer.MAX_VALUE;
        int greatest = range[1] ^ Integer.MIN_VALUE;
        boolean endless = least == Integer.MIN_VALUE || greatest == Integer.MAX_VALUE;
        return new Digit(key, least, endless ? Long.MAX_VALUE : Math.max((long) greatest - least + 1, 0) + 1);
    }

    @Override
    public void writeTo(Words words) {
        key.writeTo(words);
        words.word(least);
        words.word(radix);
    }
}
