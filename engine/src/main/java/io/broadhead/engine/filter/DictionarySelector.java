package io.broadhead.engine.filter;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Codebook;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.kernel.RowFailure;
import io.broadhead.engine.simd.Simd;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.Schema;
import io.broadhead.expr.scalar.Lowering;
import io.broadhead.expr.scalar.Value;
import io.broadhead.expr.typed.Term;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Tests a condition on one string column once for each entry of its dictionary, rather than for each row.
///
/// It does so only after as many rows as there are entries have come by, so a dictionary that is far larger than the
/// data costs little.
final class DictionarySelector implements Selector {
    private final int column;
    private final Schema input;
    private final Selector byRow;
    private final boolean nullPasses;
    private final Simd simd;

    private @Nullable Codebook codebook;
    private long rowsSeen;
    private boolean tried;
    private byte @Nullable [] verdicts;

    /// The code of the one entry that passes, or -1 if there is not exactly one.
    private int onlyCode;

    DictionarySelector(Schema input, Term condition, Selector byRow, Simd simd) {
        this.simd = simd;
        this.column = input.indexOf(condition.columns().iterator().next());
        this.input = input;
        this.byRow = byRow;
        Value onNull = Lowering.forRow(condition, read -> Scalar.of(read.type(), null));
        this.nullPasses = !onNull.failed().isFalse()
                || !(onNull.valid().isFalse() || onNull.word().isFalse());
    }

    @Override
    public int select(Batch batch, int[] rows) {
        if (batch.inPlace(column) != null) {
            return byRow.select(batch, rows);
        }
        Vec values = batch.column(column);
        byte[] passes = verdicts(values.codebook(), batch.size());
        if (passes == null || (nullPasses && values.validity() != null)) {
            return byRow.select(batch, rows);
        }
        int[] codes = values.ints();
        if (onlyCode >= 0) {
            return Selector.dropNulls(values, rows, simd.selectInts(codes, batch.size(), onlyCode, onlyCode, rows));
        }
        int found = 0;
        for (int i = 0, count = batch.size(); i < count; i++) {
            rows[found] = i;
            found += passes[codes[i]];
        }
        return Selector.dropNulls(values, rows, found);
    }

    private byte @Nullable [] verdicts(@Nullable Codebook current, int count) {
        if (!Objects.equals(current, codebook)) {
            codebook = current;
            rowsSeen = 0;
            tried = false;
            verdicts = null;
        }
        rowsSeen += count;
        if (current != null && !tried && rowsSeen >= current.size()) {
            tried = true;
            verdicts = testEntries(current);
        }
        return verdicts;
    }

    /// A mark for each entry that passes; or null if one fails, since only a row that uses it may raise.
    private byte @Nullable [] testEntries(Codebook dictionary) {
        byte[] passes = new byte[Math.max(1, dictionary.size())];
        int[] rows = new int[Math.min(passes.length, Batch.MAX_ROWS)];
        Vec entries = new Vec(DataType.STRING, rows.length);
        Batch batch = new Batch(input.size(), (_, _, _) -> entries, position -> position);
        try {
            for (int start = 0; start < dictionary.size(); start += rows.length) {
                int count = Math.min(rows.length, dictionary.size() - start);
                entries.borrowText(dictionary.values().bytes());
                System.arraycopy(dictionary.values().longs(), start, entries.longs(), 0, count);
                batch.reset(count);
                for (int i = byRow.select(batch, rows) - 1; i >= 0; i--) {
                    passes[start + rows[i]] = 1;
                }
            }
            int[] passing = IntStream.range(0, passes.length)
                    .filter(code -> passes[code] != 0)
                    .limit(2)
                    .toArray();
            onlyCode = passing.length == 1 ? passing[0] : -1;
            return passes;
        } catch (RowFailure _) {
            return null;
        }
    }
}
