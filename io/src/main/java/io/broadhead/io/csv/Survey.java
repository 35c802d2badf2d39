package io.broadhead.io.csv;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.schedule.Context;
import io.broadhead.engine.schedule.Job;
import io.broadhead.io.text.TextMorsels;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;

/// Gathers [Evidence] of some fields, from the first rows or from all.
final class Survey {
    private static final int SAMPLE_CHUNK_BYTES = 64 << 10;

    private final List<Integer> fields;
    private final Spelling spelling;
    private final Classifier classifier;
    private final List<Evidence> evidence;
    private final CsvCursor cursor;
    private final long[] spans = new long[Batch.MAX_ROWS];
    private long rows;
    private long end;
    private boolean hasEmptyRows;

    /// @param rowBytes the mean length of a row
    /// @param whole whether the sample is all of the text
    record Sample(List<Evidence> evidence, double rowBytes, boolean whole, boolean hasEmptyRows) {}

    private Survey(CsvLayout layout, TextMorsels<CsvRecords> morsels, List<Integer> fields, Spelling spelling) {
        this.fields = fields;
        this.spelling = spelling;
        this.classifier = new Classifier(spelling);
        this.evidence = fields.stream().map(_ -> new Evidence()).toList();
        this.cursor = new CsvCursor(layout.input(), morsels);
        this.end = layout.start();
    }

    /// Looks at every field of the first rows. It stops at `mostBytes` if it has seen a row by then.
    static Sample sample(CsvLayout layout, Spelling spelling, long mostRows, long mostBytes) {
        try (MemoryBudget memory = MemoryBudget.byDefault();
                TextMorsels<CsvRecords> morsels = layout.open(SAMPLE_CHUNK_BYTES, memory)) {
            Survey survey = new Survey(
                    layout,
                    morsels,
                    IntStream.range(0, layout.names().size()).boxed().toList(),
                    spelling);
            boolean whole = false;
            for (int chunk = 0; !whole && survey.rows < mostRows && survey.end - layout.start() < mostBytes; chunk++) {
                whole = chunk == morsels.morsels().size() || !survey.read(chunk, mostRows);
            }
            return new Sample(
                    survey.evidence,
                    (double) (survey.end - layout.start()) / Math.max(1, survey.rows),
                    whole,
                    survey.hasEmptyRows);
        }
    }

    static List<Evidence> all(
            CsvLayout layout, Spelling spelling, List<Integer> fields, int chunkBytes, Context context) {
        Queue<Survey> surveys = new ConcurrentLinkedQueue<>();
        try (TextMorsels<CsvRecords> morsels = layout.open(chunkBytes, context.memory())) {
            Job job = new Job(context, morsels.morsels().size());
            job.run(() -> {
                Survey survey = new Survey(layout, morsels, fields, spelling);
                surveys.add(survey);
                return chunk -> {
                    if (!survey.read(chunk, Long.MAX_VALUE)) {
                        job.skipFrom(chunk);
                    }
                };
            });
        }
        List<Evidence> merged = surveys.remove().evidence;
        for (Survey other : surveys) {
            IntStream.range(0, merged.size()).forEach(i -> merged.get(i).add(other.evidence.get(i)));
        }
        return merged;
    }

    /// Says whether the chunk exists.
    private boolean read(int chunk, long mostRows) {
        if (cursor.seek(chunk) == null) {
            return false;
        }
        while (rows < mostRows) {
            int count = cursor.next(mostRows - rows);
            if (count == 0) {
                break;
            }
            for (int i = 0; i < fields.size(); i++) {
                cursor.values(fields.get(i), count, spans);
                weigh(evidence.get(i), count);
            }
            hasEmptyRows |=
                    IntStream.range(cursor.first(), cursor.first() + count).anyMatch(cursor.records()::isEmpty);
            rows += count;
            end = cursor.offsetOf(cursor.records().next(cursor.first() + count - 1));
        }
        return true;
    }

    private void weigh(Evidence column, int count) {
        CsvRecords records = cursor.records();
        long firstRow = cursor.firstRow();
        for (int row = 0; row < count; row++) {
            column.add(records, spans[row], firstRow + row, spelling, classifier);
        }
    }
}
