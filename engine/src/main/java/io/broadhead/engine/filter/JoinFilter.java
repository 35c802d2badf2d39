package io.broadhead.engine.filter;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.StoredWords;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.column.WordReader;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.Schema;
import io.broadhead.expr.catalog.Catalog;
import io.broadhead.expr.scalar.Words;
import io.broadhead.expr.typed.Term;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.function.BiFunction;

/// Drops rows early that a join further on would find no match for.
///
/// @param required whether something on the way to the join can fail. The filter then always runs, so that
/// an error does not depend on what sampling found
public record JoinFilter(String column, WordTest test, boolean required) {
    /// Few rows pass when there are this many for each that does.
    private static final int ROWS_PER_PASS = 8;

    public JoinFilter on(String other) {
        return new JoinFilter(other, test, required);
    }

    /// This filter below steps that compute these terms.
    public JoinFilter below(List<Term> terms) {
        return new JoinFilter(column, test, required || terms.stream().anyMatch(Term::canFail));
    }

    /// The test's bounds as conditions, by which a file can skip rows.
    public List<Term> hints(Schema input) {
        DataType type = input.dtype(column).decoded();
        if (!type.equals(DataType.INT64) && !type.equals(DataType.INT32) && !type.equals(DataType.DATE)) {
            return List.of();
        }
        long most = type.equals(DataType.INT64) ? Long.MAX_VALUE : Integer.MAX_VALUE;
        BiFunction<String, Long, Term> bound = (operator, word) -> Catalog.call(
                operator,
                new Term.Column(column, input.dtype(column)),
                new Term.Constant(Scalar.of(type, Words.box(type, Math.clamp(word, -most - 1, most), 0))));
        return List.of(bound.apply("ge", test.least()), bound.apply("le", test.greatest()));
    }

    Selector selector(Schema input) {
        int index = input.indexOf(column);
        return new Selector() {
            private final WordReader reader = new WordReader();
            private boolean few;

            @Override
            public int select(Batch batch, int[] rows) {
                int found = few
                                && batch.inPlace(index)
                                        instanceof StoredWords(MemorySegment words, byte[] validity, var _)
                                && validity == null
                        ? test.selectFew(words, batch.size(), rows)
                        : select(batch.column(index), batch.size(), rows);
                few = found < batch.size() / ROWS_PER_PASS;
                return found;
            }

            private int select(Vec values, int count, int[] rows) {
                return Selector.dropNulls(values, rows, test.select(reader.of(values, count), count, rows));
            }
        };
    }
}
