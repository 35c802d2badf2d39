package io.broadhead.gpu.table;

import io.broadhead.gpu.runtime.Buffer;
import io.broadhead.gpu.runtime.Work;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/// Pieces of the host's memory on a device. Those that it cannot read in place are copied into one buffer, since a
/// driver is slow to make one.
///
/// @param buffers one for each piece
/// @param copied whether all were copied, and so lie end to end but for their alignment
record Bundle(List<Buffer> buffers, boolean copied) {
    static Bundle of(Work work, List<MemorySegment> pieces, int alignment) {
        // Imported memory may lie at any address, and a GPU's load that is out of line gives the wrong bytes.
        Predicate<MemorySegment> staysInPlace =
                piece -> work.wrapsInPlace(piece) && piece.address() % Math.min(alignment, Long.BYTES) == 0;
        List<MemorySegment> copies = new ArrayList<>();
        long[] offsets = new long[pieces.size()];
        long end = 0;
        for (int i = 0; i < offsets.length; i++) {
            if (!staysInPlace.test(pieces.get(i))) {
                offsets[i] = Math.ceilDiv(end, alignment) * alignment;
                copies.add(MemorySegment.ofArray(new byte[(int) (offsets[i] - end)]));
                copies.add(pieces.get(i));
                end = offsets[i] + pieces.get(i).byteSize();
            }
        }
        Buffer copy = copies.isEmpty()
                ? Buffer.NONE
                : work.upload(
                        copies.stream().filter(piece -> piece.byteSize() > 0).toList());
        return new Bundle(
                IntStream.range(0, offsets.length)
                        .mapToObj(i ->
                                staysInPlace.test(pieces.get(i)) ? work.wrap(pieces.get(i)) : copy.skip(offsets[i]))
                        .toList(),
                pieces.stream().noneMatch(staysInPlace));
    }
}
