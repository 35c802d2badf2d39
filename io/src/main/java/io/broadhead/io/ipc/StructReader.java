package io.broadhead.io.ipc;

import io.broadhead.engine.column.Vec;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.io.bytes.Unreadable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Loads the fields of one Arrow array of structs.
final class StructReader implements ArrayReader.Loader {
    private final List<ArrayReader> fields;

    StructReader(StoredBatch.Array array, MemoryBudget memory) {
        Unreadable.check(
                array.children().stream().allMatch(child -> child.rows() >= array.rows()),
                "a field is shorter than its struct");
        this.fields = array.children().stream()
                .map(child -> new ArrayReader(child, memory))
                .toList();
    }

    @Override
    public void load(int start, int @Nullable [] rows, int count, Vec out) {
        for (int i = 0; i < fields.size(); i++) {
            out.field(i)
                    .gather(fields.get(i).load(start, rows, count), Vec.firstRows(count), count)
                    .addNulls(out, count);
        }
    }

    @Override
    public void close() {
        fields.forEach(ArrayReader::close);
    }
}
