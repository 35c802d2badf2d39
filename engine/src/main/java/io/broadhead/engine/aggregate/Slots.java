package io.broadhead.engine.aggregate;

/// Where the CPU keeps each of a plan's words.
///
/// With many groups an update costs what it moves through the cache. So the words that every row changes lie side
/// by side, and those that few inputs change lie apart: counts of nulls in an array of their own, and the second
/// words of sums in the far half of the main one.
final class Slots {
    private final int[] slots;
    private final boolean[] countsNulls;
    private final boolean[] carries;
    private int width;
    private int nullsWidth;
    private boolean hasSums;

    Slots(AggregatePlan plan) {
        this.slots = new int[plan.words()];
        this.countsNulls = new boolean[slots.length];
        this.carries = new boolean[slots.length];
        for (Accumulator accumulator : plan.accumulators()) {
            countsNulls[plan.offset(accumulator)] = accumulator.part() == Accumulator.Part.NULLS;
            if (accumulator.fold() == Fold.SUM) {
                carries[plan.offset(accumulator) + 1] = true;
                hasSums = true;
            }
        }
        for (int word = 0; word < slots.length; word++) {
            slots[word] = carries[word] ? slots[word - 1] : countsNulls[word] ? nullsWidth++ : width++;
        }
    }

    /// A word's index among those of its group in its array.
    int of(int word) {
        return slots[word];
    }

    boolean countsNulls(int word) {
        return countsNulls[word];
    }

    boolean carries(int word) {
        return carries[word];
    }

    /// How many words a group has in the main array, or in each of its halves.
    int width() {
        return width;
    }

    int nullsWidth() {
        return nullsWidth;
    }

    /// How far apart two groups' copies of a word lie.
    int stride(int word) {
        return countsNulls[word] ? nullsWidth : width;
    }

    /// How many parts the main array has.
    int halves() {
        return hasSums ? 2 : 1;
    }
}
