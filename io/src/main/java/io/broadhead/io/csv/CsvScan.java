package io.broadhead.io.csv;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.schedule.Context;
import io.broadhead.engine.source.Misfit;
import io.broadhead.engine.source.Scan;
import io.broadhead.expr.FileException;
import io.broadhead.expr.grammar.Quoting;
import io.broadhead.io.text.Excerpts;
import io.broadhead.io.text.Plurals;
import io.broadhead.io.text.Refusal;
import io.broadhead.io.text.TextInput;
import io.broadhead.io.text.TextMorsels;
import java.io.Reader;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// One reading of CSV text. A column is converted only when it is asked for, and only at the rows that are.
final class CsvScan implements Scan {
    private final Inference inference;
    private final TextInput input;
    private final List<CsvColumn> columns;
    private final TextMorsels<CsvRecords> morsels;
    private final Consumer<Context> survey;
    private final MemoryBudget memory;
    private final LongAdder blanks = new LongAdder();

    /// @param columns those that are read, and then the spare field if there is one
    /// @param survey settles the columns' types
    CsvScan(
            Inference inference,
            List<CsvColumn> columns,
            TextMorsels<CsvRecords> morsels,
            Consumer<Context> survey,
            MemoryBudget memory) {
        this.inference = inference;
        this.input = inference.layout().input();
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
    public String summary() {
        return blanks.sum() == 0 ? "" : "skipped " + Plurals.of(blanks.sum(), "blank line");
    }

    @Override
    public void close() {
        try (memory) {
            morsels.close();
        }
    }

    private final class BlockReader implements Reader {
        private final CsvCursor cursor = new CsvCursor(input, morsels);
        private final Decoder[] decoders = columns.stream()
                .map(column -> Decoders.of(column, inference.spelling()))
                .toArray(Decoder[]::new);
        private @Nullable Morsel found;

        @Override
        public void seek(int morsel) {
            found = cursor.seek(morsel);
            blanks.add(found == null ? 0 : cursor.records().blanks());
        }

        @Override
        public @Nullable Morsel found() {
            return found;
        }

        @Override
        public int next() {
            int count = found == null ? 0 : cursor.next(Batch.MAX_ROWS);
            if (inference.spare() != null && count > 0) {
                var _ = load(decoders.length - 1, null, count);
            }
            return count;
        }

        @Override
        public Vec load(int column, int @Nullable [] rows, int count) {
            try {
                return decoders[column].load(cursor, rows, count, memory);
            } catch (Refusal refusal) {
                throw explain(columns.get(column), refusal);
            }
        }

        private FileException explain(CsvColumn column, Refusal refusal) {
            String place = "the column " + Quoting.quote(column.name()) + " of " + input.name() + " at line "
                    + input.lineAt(cursor.offsetOf(Vec.offset(refusal.span())));
            String value = Excerpts.of(cursor.records().text(), refusal.span());
            if (!column.open()) {
                return new FileException("cannot read " + place + ": " + value + " " + refusal.getMessage());
            }
            return new FileException(
                    "cannot read " + place + ": " + value + " does not fit the " + column.type()
                            + " that the first rows suggested; give the type with withType, or sample more with withSampleRows",
                    new Misfit(place + " holds " + value, survey));
        }
    }
}
