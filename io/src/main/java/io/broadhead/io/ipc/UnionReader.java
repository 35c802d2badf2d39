package io.broadhead.io.ipc;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import io.broadhead.engine.column.Vec;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.expr.DataType;
import io.broadhead.io.bytes.Unreadable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Loads one Arrow array of unions. A row is null where its variant's value is.
final class UnionReader implements ArrayReader.Loader {
    private final DataType.UnionOf type;
    private final StoredBatch.Array array;
    private final BodyBuffers buffers;
    private final List<ArrayReader> variants;

    UnionReader(DataType.UnionOf type, StoredBatch.Array array, BodyBuffers buffers, MemoryBudget memory) {
        this.type = type;
        this.array = array;
        this.buffers = buffers;
        this.variants = array.children().stream()
                .map(child -> new ArrayReader(child, memory))
                .toList();
    }

    @Override
    public void load(int start, int @Nullable [] rows, int count, Vec out) {
        int[] chosen = out.field(0).ints();
        out.field(0).noNulls();
        for (int i = 0; i < count; i++) {
            chosen[i] = type.codes().indexOf((int) buffers.get(0).get(JAVA_BYTE, ArrayReader.row(start, rows, i)));
            Unreadable.check(chosen[i] >= 0, "a union's code names no variant");
        }
        int[] positions = new int[count];
        int[] picks = new int[count];
        for (int variant = 0; variant < variants.size(); variant++) {
            int found = 0;
            for (int i = 0; i < count; i++) {
                picks[i] = chosen[i] == variant ? found : -1;
                if (chosen[i] == variant) {
                    positions[found++] = position(ArrayReader.row(start, rows, i), variant);
                }
            }
            out.field(1 + variant).gatherOrNull(variants.get(variant).load(0, positions, found), picks, count);
        }
        for (int i = 0; i < count; i++) {
            if (out.field(1 + chosen[i]).isNull(i)) {
                out.setNull(i);
            }
        }
    }

    private int position(int row, int variant) {
        long position = type.dense() ? buffers.integer(1, row, Integer.BYTES) : row;
        Unreadable.check(
                position >= 0 && position < array.children().get(variant).rows(),
                "a union's value lies outside its variant");
        return (int) position;
    }

    @Override
    public void close() {
        variants.forEach(ArrayReader::close);
    }
}
