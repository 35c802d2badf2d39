package io.broadhead.engine.join;

import io.broadhead.engine.column.WordReader;
import io.broadhead.engine.schedule.Context;
import org.jspecify.annotations.Nullable;

/// Indexes one key whose values lie close together. A value's id is how many lesser ones the set holds, so
/// nothing is hashed or compared, and sorted keys are found in the order of memory.
final class RankedKeys implements KeyIndex {
    private final WordSet set;
    private final HeldRows keys;
    private final Context context;

    /// How many bits are set before each element of the bitmap.
    private final int[] before;

    private int @Nullable [] idsOfRows;

    RankedKeys(WordSet set, HeldRows keys, Context context) {
        this.set = set;
        this.keys = keys;
        this.context = context;
        long[] bits = set.bits();
        context.memory().reserve((long) Integer.BYTES * bits.length);
        this.before = new int[bits.length];
        for (int i = 1, total = 0; i < bits.length; i++) {
            total += Long.bitCount(bits[i - 1]);
            before[i] = total;
        }
    }

    @Override
    public int idLimit() {
        return before[before.length - 1];
    }

    @Override
    public Finder newFinder() {
        WordReader reader = new WordReader();
        return (key, count, ids) -> {
            if (set.greatest() - set.least() + 1 == idLimit()) {
                subtract(reader.of(key[0], count), count, ids);
            } else {
                rank(reader.of(key[0], count), count, ids);
            }
            byte[] valid = key[0].validity();
            for (int i = 0; valid != null && i < count; i++) {
                ids[i] |= valid[i] - 1;
            }
        };
    }

    /// For a set with no gaps.
    private void subtract(long[] words, int count, int[] ids) {
        long least = set.least();
        long last = idLimit() - 1L;
        for (int i = 0; i < count; i++) {
            long place = words[i] - least;
            ids[i] = (int) (place | (place | (last - place)) >> 63);
        }
    }

    private void rank(long[] words, int count, int[] ids) {
        long[] bits = set.bits();
        long least = set.least();
        int last = bits.length - 1;
        for (int i = 0; i < count; i++) {
            long place = words[i] - least;
            int element = WordSet.element(place, last);
            long upToIt = bits[element] << ~place;
            ids[i] = (before[element] + Long.bitCount(upToIt) - 1) | (int) (~upToIt >> 63);
        }
    }

    @Override
    public int[] idsOfRows() {
        if (idsOfRows == null) {
            idsOfRows = keys.number(
                    () -> {
                        Finder finder = newFinder();
                        return (key, count, _, ids) -> finder.find(key, count, ids);
                    },
                    context);
        }
        return idsOfRows;
    }

    @Override
    public boolean isUnique() {
        return idLimit() == keys.rows() - keys.table().columns().getFirst().nullCount();
    }

    @Override
    public boolean idsAreRows() {
        if (idLimit() < keys.rows()) {
            return false;
        }
        int[] ids = idsOfRows();
        for (int row = 0; row < ids.length; row++) {
            if (ids[row] != row) {
                return false;
            }
        }
        return true;
    }
}
