package io.broadhead.gpu.operator;

import io.broadhead.gpu.runtime.Buffer;
import io.broadhead.gpu.runtime.Work;
import java.util.Optional;
import java.util.function.IntFunction;

/// Dispatches `group.h`.
///
/// Most groupings have few keys, so the table starts small. Once it overflows it has two slots for each row.
final class HashGrouping implements Operator {
    private static final int FEW_SLOTS = 1 << 16;
    private static final int WORDS_PER_SLOT = 4;

    private int maxSlots = FEW_SLOTS;

    @Override
    public Optional<Outputs> run(Inputs inputs, IntFunction<Outputs> allocate) {
        Work work = inputs.work();
        int rows = inputs.rows();
        int ample = Math.max(Work.GROUP_SIZE, Integer.highestOneBit(4 * rows - 1));
        int slotCount = Math.min(ample, maxSlots);
        Buffer slots = zeros(inputs, WORDS_PER_SLOT * slotCount);
        Buffer tally = work.upload(slotCount, 0);
        Buffer links = work.allocate((long) Integer.BYTES * rows);
        inputs.dispatch("assign_slots", rows, slots, tally, links);
        work.dispatch(inputs.program(), "number_lists", slotCount, slots, tally);
        if (!inputs.run()) {
            return Optional.empty();
        }
        long listsAndOverflow = tally.readLongs(2)[1];
        if (listsAndOverflow >>> Integer.SIZE != 0) {
            maxSlots = Integer.MAX_VALUE;
            // An ample table overflows only on keys that were chosen to collide.
            return slotCount < ample ? run(inputs, allocate) : Optional.empty();
        }
        int lists = (int) listsAndOverflow;
        Buffer heads = zeros(inputs, lists);
        Outputs outputs = allocate.apply(lists);
        inputs.dispatch("link_rows", rows, slots, heads, links);
        inputs.dispatch("fold_lists", lists, outputs.shape(), outputs.results(), heads, links);
        return Optional.of(outputs);
    }

    private static Buffer zeros(Inputs inputs, int words) {
        Buffer buffer = inputs.work().allocate(Integer.BYTES * Work.threadsFor(words));
        inputs.work().dispatch(inputs.program(), "clear_words", words, buffer);
        return buffer;
    }
}
