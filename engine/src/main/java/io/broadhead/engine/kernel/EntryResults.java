package io.broadhead.engine.kernel;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Bitmaps;
import io.broadhead.engine.column.Codebook;
import io.broadhead.engine.column.Layout;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Schema;
import io.broadhead.expr.typed.Term;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// One worker's values of a term on one string column for each entry of that column's dictionary. Strings that come
/// out stay encoded.
///
/// They are computed only after as many rows as there are entries have come by, so a dictionary that is far larger than
/// the data costs little.
final class EntryResults {
    private final DataType type;
    private final int column;
    private final int width;
    private final Evaluator.Results byRow;
    private final MemoryBudget memory;
    private int[] picks = {};
    private @Nullable Codebook source;
    private long rowsSeen;
    private boolean tried;
    private boolean failed;
    private long reserved;

    /// A row for each entry, and a last one for a null.
    private @Nullable Vec table;

    private @Nullable Codebook encoded;

    /// `byRow` computes the term, and defers its failures.
    EntryResults(Schema input, Term term, Evaluator.Results byRow, MemoryBudget memory) {
        this.type = term.type();
        this.column = input.indexOf(term.columns().iterator().next());
        this.width = input.size();
        this.byRow = byRow;
        this.memory = memory;
    }

    /// Whether a term is a function of one string column and nothing else.
    static boolean suits(Term term) {
        Set<Term.Column> columns = new HashSet<>();
        term.walk(part -> {
            if (part instanceof Term.Column read) {
                columns.add(read);
            }
        });
        return term instanceof Term.Apply
                && columns.size() == 1
                && Layout.of(columns.iterator().next().type()) == Layout.VIEW;
    }

    /// Sets `out` to the term's values for a batch, or gives false if they must be computed row by row.
    boolean lookUp(Batch batch, Vec out) {
        if (batch.inPlace(column) != null) {
            return false;
        }
        Vec codes = batch.column(column);
        int count = batch.size();
        if (!(codes.codebook() instanceof Codebook dictionary && table(dictionary, count) instanceof Vec values)) {
            return false;
        }
        int[] rows = codes.validity() instanceof byte[] valid
                ? withNulls(codes.ints(), valid, count, dictionary.size())
                : codes.ints();
        if (encoded == null) {
            out.gather(values, rows, count);
        } else {
            encode(encoded, values, rows, count, out);
        }
        if (out.validity() instanceof byte[] marks && Bitmaps.count(marks, count) == count) {
            out.noNulls();
        }
        return true;
    }

    private static void encode(Codebook encoded, Vec values, int[] rows, int count, Vec out) {
        out.noNulls();
        out.lookUp(encoded, rows, count);
        if (values.validity() instanceof byte[] valid) {
            byte[] marks = out.allowNulls();
            int[] results = out.ints();
            for (int i = 0; i < count; i++) {
                marks[i] = valid[rows[i]];
                results[i] *= marks[i];
            }
        }
    }

    private int[] withNulls(int[] codes, byte[] valid, int count, int nullRow) {
        picks = picks.length < count ? new int[count] : picks;
        for (int i = 0; i < count; i++) {
            picks[i] = codes[i] + nullRow * (1 - valid[i]);
        }
        return picks;
    }

    private @Nullable Vec table(Codebook dictionary, int count) {
        if (!dictionary.equals(source)) {
            source = dictionary;
            rowsSeen = 0;
            tried = false;
            table = null;
        }
        rowsSeen += count;
        if (!tried && rowsSeen >= dictionary.size()) {
            tried = true;
            table = compute(dictionary);
        }
        return table;
    }

    /// Null if an entry fails, since only a row that uses it may raise.
    private @Nullable Vec compute(Codebook dictionary) {
        int size = dictionary.size() + 1;
        Vec values = new Vec(type, size);
        Vec entries = new Vec(dictionary.values().type(), Math.min(size, Batch.MAX_ROWS));
        Batch batch = new Batch(width, (_, _, _) -> entries, position -> position);
        failed = false;
        for (int start = 0; start < size && !failed; start += Batch.MAX_ROWS) {
            int count = Math.min(Batch.MAX_ROWS, size - start);
            int present = Math.min(count, dictionary.size() - start);
            entries.borrowText(dictionary.values().bytes());
            System.arraycopy(dictionary.values().longs(), start, entries.longs(), 0, present);
            if (present < count) {
                entries.setNull(present);
            }
            batch.reset(count);
            byRow.compute(batch);
            byRow.reportFailures(0, (_, _) -> failed = true);
            values.append(start, byRow.get(0), Vec.firstRows(count), count);
            memory.reserve(Math.max(0, values.heapBytes() - reserved));
            reserved = Math.max(reserved, values.heapBytes());
        }
        encoded = values.layout() == Layout.VIEW ? withoutNulls(values, size) : null;
        return failed ? null : values;
    }

    private static Codebook withoutNulls(Vec values, int size) {
        Vec entries = new Vec(values.type(), size).gather(values, Vec.firstRows(size), size);
        entries.noNulls();
        return new Codebook(entries, size);
    }
}
