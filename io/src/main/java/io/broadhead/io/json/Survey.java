package io.broadhead.io.json;

import io.broadhead.engine.column.Vec;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.schedule.Context;
import io.broadhead.engine.schedule.Job;
import io.broadhead.engine.simd.Simd;
import io.broadhead.expr.FileException;
import io.broadhead.io.text.TextBlock;
import io.broadhead.io.text.TextInput;
import io.broadhead.io.text.TextMorsels;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/// One reading of a text's first rows, or of all, that ends in an [Inference].
final class Survey {
    private static final int SAMPLE_ROWS = 2000;
    private static final int SAMPLE_BYTES = 1 << 20;
    private static final int SAMPLE_CHUNK_BYTES = 64 << 10;
    private static final int CHUNK_BYTES = 1 << 20;

    private final Framing framing;
    private final JsonSettings settings;
    private final long mostRows;
    private final long mostBytes;
    private final Evidence evidence = new Evidence();
    private final LongAdder rows = new LongAdder();
    private final LongAdder bytes = new LongAdder();
    private volatile boolean finished;

    private Survey(TextInput input, JsonSettings settings, long mostRows, long mostBytes) {
        this.framing = Framing.of(input);
        this.settings = settings;
        this.mostRows = mostRows;
        this.mostBytes = mostBytes;
    }

    static Inference sample(TextInput input, JsonSettings settings) {
        return (settings.sampleRows() == 0
                        ? new Survey(input, settings, SAMPLE_ROWS, SAMPLE_BYTES)
                        : new Survey(input, settings, settings.sampleRows(), Long.MAX_VALUE))
                .runAlone();
    }

    /// Reads all rows on this thread.
    static Inference all(TextInput input, JsonSettings settings) {
        return new Survey(input, settings, Long.MAX_VALUE, Long.MAX_VALUE).runAlone();
    }

    static Inference all(TextInput input, JsonSettings settings, Context context) {
        return new Survey(input, settings, Long.MAX_VALUE, Long.MAX_VALUE)
                .run(settings.chunkBytes() == 0 ? CHUNK_BYTES : settings.chunkBytes(), context);
    }

    private Inference runAlone() {
        try (MemoryBudget memory = MemoryBudget.byDefault()) {
            return run(SAMPLE_CHUNK_BYTES, new Context(memory, 1, Simd.best(), Thread.currentThread()));
        }
    }

    private Inference run(int chunkBytes, Context context) {
        List<Shape> given = settings.given();
        try (TextMorsels<JsonRecords> morsels = framing.open(
                chunkBytes,
                memory -> new Tree(given, List.of(), settings.strangers(), true, memory),
                () -> mostRows - rows.sum(),
                context.memory())) {
            Job job = new Job(context, morsels.morsels().size());
            job.run(() -> new IntConsumer() {
                private @Nullable TextBlock<JsonRecords> block;

                @Override
                public void accept(int chunk) {
                    block = morsels.take(chunk, block);
                    if (block == null || !weigh(block)) {
                        job.skipFrom(chunk + 1);
                    }
                }
            });
        }
        List<String> notes = new ArrayList<>();
        List<Shape> columns = evidence.fields(
                "", given, settings.schema() == null ? 0 : settings.schema().size(), 0, notes::add);
        return new Inference(
                framing,
                columns,
                Shape.schemaOf(columns),
                List.copyOf(notes),
                finished,
                bytes.doubleValue() / (double) Math.max(1, rows.sum()));
    }

    /// Says whether more rows are wanted.
    private boolean weigh(TextBlock<JsonRecords> block) {
        Node found = block.records().rows();
        try {
            if (block.records().flaw() instanceof Flaw flaw) {
                throw flaw;
            }
            if (found.size() > 0) {
                evidence.add(found, block);
                long last = found.span(found.size() - 1);
                bytes.add((long) Vec.offset(last) + Vec.length(last) - block.from());
                rows.add(found.size());
            }
        } catch (Flaw flaw) {
            throw new FileException("cannot read " + flaw.describe(framing.input(), block));
        }
        if (block.records().finished()) {
            finished = true;
        }
        return rows.sum() < mostRows && bytes.sum() < mostBytes;
    }
}
