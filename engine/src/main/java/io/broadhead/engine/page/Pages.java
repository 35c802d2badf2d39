package io.broadhead.engine.page;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;

/// Some rows of a flat column, as they lie in its pages.
///
/// @param buffers each is a whole number of 64-bit words, and shorter than 2 GiB
/// @param slices the rows, in order
public record Pages(List<MemorySegment> buffers, List<Slice> slices) {
    /// Consecutive rows of a page, which follow `rowsBefore` others that have `valuesBefore` values.
    public record Slice(Page page, int rowsBefore, int valuesBefore, int rows) {}

    /// The rows of each part in turn.
    public static Pages concat(List<Pages> parts) {
        List<MemorySegment> buffers = new ArrayList<>();
        List<Slice> slices = new ArrayList<>();
        for (Pages part : parts) {
            for (Slice slice : part.slices) {
                slices.add(
                        new Slice(slice.page.after(buffers.size()), slice.rowsBefore, slice.valuesBefore, slice.rows));
            }
            buffers.addAll(part.buffers);
        }
        return new Pages(buffers, slices);
    }
}
