package io.broadhead.engine.partition;

import io.broadhead.engine.column.Layout;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.column.WordReader;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Finds the first rows of a short key of one word. On so few rows, setting up a general table costs more than using
/// it.
final class FewKeys {
    private static final long GOLDEN = 0x9E3779B97F4A7C15L;

    /// The number of a word among `distinct` plus one, or 0.
    private final int[] slots;

    private final long[] distinct;
    private final int[] rows;
    private int count;
    private boolean hadNull;

    private FewKeys(int size) {
        this.slots = new int[4 * Integer.highestOneBit(size + 1)];
        this.distinct = new long[size];
        this.rows = new int[size];
    }

    static boolean suits(Table key) {
        Layout layout = Layout.of(key.columns().getFirst().type());
        return key.rows() < Stripe.fewestRows() && (layout.inInts() || layout == Layout.LONG);
    }

    static int[] firstRows(Table key) {
        int size = (int) key.rows();
        FewKeys found = new FewKeys(size);
        KeyReader reader = new KeyReader(key);
        WordReader words = new WordReader();
        for (int row = 0, count; row < size; row += count) {
            count = reader.load(row, size);
            found.add(words.of(reader.keys()[0], count), reader.keys()[0].validity(), count, row);
        }
        return Arrays.copyOf(found.rows, found.count);
    }

    private void add(long[] words, byte @Nullable [] valid, int size, int first) {
        int shift = Long.numberOfLeadingZeros(slots.length - 1);
        for (int i = 0; i < size; i++) {
            if (valid != null && valid[i] == 0) {
                if (!hadNull) {
                    rows[count++] = first + i;
                }
                hadNull = true;
                continue;
            }
            long word = words[i];
            int at = (int) (((word ^ (word >>> 32)) * GOLDEN) >>> shift);
            while (slots[at] != 0 && distinct[slots[at] - 1] != word) {
                at = (at + 1) & (slots.length - 1);
            }
            if (slots[at] == 0) {
                distinct[count] = word;
                rows[count++] = first + i;
                slots[at] = count;
            }
        }
    }
}
