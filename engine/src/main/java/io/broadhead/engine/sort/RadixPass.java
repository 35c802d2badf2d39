package io.broadhead.engine.sort;

import io.broadhead.engine.partition.Stripe;
import io.broadhead.engine.schedule.Job;
import java.util.ArrayList;
import java.util.List;

/// One pass of a radix sort, over more items than the cache holds.
final class RadixPass {
    private static final int MOST_DIGIT_BITS = 10;

    /// A pass aims for buckets of about this many bits' worth of items.
    private static final int BUCKET_BITS = 13;

    private RadixPass() {}

    /// Moves items to `target`, stably, by their leading digit, and gives the buckets that are not empty. Items that
    /// are in order already need not move, so `target` may then be `source`.
    static List<Stripe> split(Items source, Items target, Stretch stretch, Extent extent) {
        int bits = Math.min(
                extent.bits(), Math.min(MOST_DIGIT_BITS, Extent.bitsOf(stretch.to() - stretch.from()) - BUCKET_BITS));
        Digit digit = new Digit(extent.least(), extent.bits() - bits, bits);
        List<int[]> next = stretch.map((from, to) -> {
            int[] counts = new int[1 << bits];
            digit.count(source.words(), from, to, counts);
            return counts;
        });
        List<Stripe> buckets = layOut(next, stretch.from());
        List<Stripe> stripes = source.equals(target) ? List.of() : stretch.stripes();
        new Job(stretch.context(), stripes.size())
                .run(() -> i -> digit.scatter(
                        source, stripes.get(i).from(), stripes.get(i).to(), next.get(i), target));
        return buckets;
    }

    /// Turns each thread's count of each digit into the position of its first such item, and gives the buckets that are
    /// not empty.
    static List<Stripe> layOut(List<int[]> next, int from) {
        List<Stripe> buckets = new ArrayList<>();
        for (int value = 0, end = from; value < next.getFirst().length; value++) {
            int start = end;
            for (int[] counts : next) {
                int size = counts[value];
                counts[value] = end;
                end += size;
            }
            if (end > start) {
                buckets.add(new Stripe(start, end));
            }
        }
        return buckets;
    }
}
