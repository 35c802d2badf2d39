package io.broadhead.gpu.table;

import io.broadhead.expr.scalar.Words;
import io.broadhead.gpu.runtime.Argument;
import io.broadhead.gpu.runtime.Buffer;
import io.broadhead.gpu.runtime.Work;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.function.Function;

/// The parts of a column that does not lie in one place, as `Parts` in `column.h`.
public final class Parts implements Argument {
    /// Of a column that does lie in one place.
    static final Parts NONE = new Parts(List.of(), Buffer.NONE, 0);

    private static final int BLOCKS_PER_PART = 4;

    private final List<Part> list;
    private final Buffer directory;
    private final int blockBits;

    private Parts(List<Part> list, Buffer directory, int blockBits) {
        this.list = list;
        this.directory = directory;
        this.blockBits = blockBits;
    }

    /// @param list none of them empty
    static Parts of(Work work, List<Part> list, int rows) {
        int blockBits =
                Integer.numberOfTrailingZeros(Integer.highestOneBit(Math.max(1, rows / list.size() / BLOCKS_PER_PART)));
        int[] directory = new int[((rows - 1) >> blockBits) + 2];
        int part = 0;
        for (int block = 0; block < directory.length; block++) {
            while (part + 1 < list.size() && list.get(part + 1).firstRow() <= (long) block << blockBits) {
                part++;
            }
            directory[block] = part;
        }
        return new Parts(List.copyOf(list), work.wrap(MemorySegment.ofArray(directory)), blockBits);
    }

    boolean isPresent() {
        return !list.isEmpty();
    }

    /// Whether some part has this buffer.
    boolean have(Function<Part, Buffer> buffer) {
        return list.stream().map(buffer).anyMatch(Buffer::isPresent);
    }

    @Override
    public void writeTo(Words words) {
        words.array(list);
        words.address(directory);
        words.word(blockBits);
    }
}
