package io.broadhead.gpu.operator;

import io.broadhead.gpu.runtime.Buffer;
import io.broadhead.gpu.runtime.Work;
import java.util.Optional;
import java.util.function.IntFunction;

/// Dispatches `filter.h` and `project.h`.
record Projection(boolean filtered) implements Operator {
    @Override
    public Optional<Outputs> run(Inputs inputs, IntFunction<Outputs> allocate) {
        Work work = inputs.work();
        int rows = inputs.rows();
        Buffer selected = work.allocate(filtered ? (long) Integer.BYTES * rows : 0);
        if (filtered) {
            int words = Math.ceilDiv(rows, Integer.SIZE);
            Buffer bits = work.allocate(Work.threadsFor(rows) / Byte.SIZE);
            Buffer counts = work.allocate(Integer.BYTES * Work.threadsFor(words) / Work.GROUP_SIZE);
            Buffer total = work.upload(0);
            inputs.dispatch("mark_rows", rows, bits);
            inputs.dispatch("count_marks", words, bits, counts);
            inputs.dispatch("list_marks", words, bits, counts, selected, total);
            if (!inputs.run()) {
                return Optional.empty();
            }
            rows = Math.toIntExact(total.readLongs(1)[0]);
        }
        Outputs outputs = allocate.apply(rows);
        inputs.dispatch("project", rows, outputs.shape(), outputs.results(), selected);
        return Optional.of(outputs);
    }
}
