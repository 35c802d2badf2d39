package io.broadhead.io.json;

import static java.util.Objects.requireNonNull;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.schedule.Context;
import io.broadhead.engine.source.Misfit;
import io.broadhead.engine.source.Scan;
import io.broadhead.expr.FileException;
import io.broadhead.io.text.TextBlock;
import io.broadhead.io.text.TextInput;
import io.broadhead.io.text.TextMorsels;
import java.io.Reader;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// One reading of JSON text. A column is converted only when it is asked for, and only at the rows that are.
final class JsonScan implements Scan {
    private final TextInput input;
    private final List<Shape> columns;
    private final TextMorsels<JsonRecords> morsels;
    private final @Nullable Consumer<Context> survey;
    private final MemoryBudget memory;

    /// @param survey settles the schema, or is null if it is settled
    JsonScan(
            TextInput input,
            List<Shape> columns,
            TextMorsels<JsonRecords> morsels,
            @Nullable Consumer<Context> survey,
            MemoryBudget memory) {
        this.input = input;
        this.columns = columns;
        this.morsels = morsels;
        this.survey = survey;
        this.memory = memory.child();
    }

    @Override
    public List<Morsel> morsels() {
        return morsels.morsels();
    }

    @Override
    public Reader newReader() {
        return new BlockReader();
    }

    @Override
    public void close() {
        try (memory) {
            morsels.close();
        }
    }

    private final class BlockReader implements Reader {
        private final Loader[] loaders = columns.stream().map(Loaders::of).toArray(Loader[]::new);
        private final @Nullable Vec[] vectors = new Vec[loaders.length];
        private final long[] reserved = new long[loaders.length];
        private final int[] picked = new int[Batch.MAX_ROWS];
        private @Nullable TextBlock<JsonRecords> block;
        private int first;
        private int end;

        @Override
        public void seek(int morsel) {
            TextBlock<JsonRecords> done = block;
            block = null;
            end = 0;
            block = morsels.take(morsel, done);
        }

        @Override
        public @Nullable Morsel found() {
            return block == null ? null : block.morsel();
        }

        /// Damage is raised only once the rows before it have been given.
        @Override
        public int next() {
            if (block == null) {
                return 0;
            }
            first = end;
            end = Math.min(first + Batch.MAX_ROWS, block.records().rows().size());
            if (first == end && block.records().flaw() instanceof Flaw flaw) {
                throw explain(flaw, block);
            }
            return end - first;
        }

        @Override
        public Vec load(int column, int @Nullable [] rows, int count) {
            TextBlock<JsonRecords> held = requireNonNull(block);
            for (int i = 0; i < count; i++) {
                picked[i] = first + (rows == null ? i : rows[i]);
            }
            Vec out = Batch.room(vectors, column, columns.get(column).type(), count);
            out.clear();
            try {
                loaders[column].loadMember(held.text(), held.records().rows(), picked, count, out);
            } catch (Flaw flaw) {
                throw explain(flaw, held);
            }
            long more = out.heapBytes() + loaders[column].heapBytes() - reserved[column];
            if (more > 0) {
                memory.reserve(more);
                reserved[column] += more;
            }
            return out;
        }
    }

    private FileException explain(Flaw flaw, TextBlock<?> block) {
        String what = flaw.describe(input, block);
        return survey == null || !flaw.ofGuess()
                ? new FileException("cannot read " + what)
                : new FileException(
                        "cannot read " + what
                                + "; the schema comes from the first rows, so give it with withSchema or sample more with withSampleRows",
                        new Misfit("it could not read " + what, survey));
    }
}
