package io.broadhead.engine.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.engine.column.Chunk;
import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.schedule.Context;
import io.broadhead.engine.simd.Simd;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.Schema;
import io.broadhead.expr.catalog.Catalog;
import io.broadhead.expr.typed.Term;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class SweepTest {
    private static final int ROWS = 70_001;

    private final MemoryBudget memory = MemoryBudget.byDefault();
    private final Context context = new Context(memory, 2, Simd.best(), Thread.currentThread());
    private final Random random = new Random(1);

    @AfterEach
    void close() {
        memory.close();
    }

    /// Chunks of odd sizes at odd offsets, of which some have nulls.
    private Column chunked(DataType type, Supplier<Object> values) {
        List<Chunk> chunks = new ArrayList<>();
        for (int left = ROWS, rows; left > 0; left -= rows) {
            rows = Math.min(left, 1 + random.nextInt(random.nextBoolean() ? 130 : 9000));
            int skipped = random.nextInt(70);
            boolean nulls = random.nextBoolean();
            chunks.addAll(Column.ofBoxed(
                            type, skipped + rows, _ -> (nulls && random.nextInt(3) == 0) ? null : values.get())
                    .slice(skipped, rows)
                    .chunks());
        }
        return new Column(type, chunks);
    }

    private Column booleans() {
        return chunked(DataType.BOOLEAN, random::nextBoolean);
    }

    private Column swept(Table rows, Term term) {
        assertThat(Sweep.suits(rows, term)).isTrue();
        return Sweep.run(rows, List.of(term), context).orElseThrow().getFirst();
    }

    private static Table table(Column a, Column b) {
        return new Table(Schema.of(List.of("a", "b"), List.of(a.type(), b.type())), List.of(a, b), ROWS);
    }

    private static List<Object> values(Column column) {
        List<Object> values = new ArrayList<>();
        column.forEachBatch((vec, count) -> IntStream.range(0, count).forEach(row -> values.add(vec.get(row))));
        return values;
    }

    @Test
    void logicRunsOnBitmapsWhereverChunksStartAndEnd() {
        Table rows = table(booleans(), booleans());
        Term a = new Term.Column("a", DataType.BOOLEAN);
        Term b = new Term.Column("b", DataType.BOOLEAN);
        List<Object> left = values(rows.column("a"));
        List<Object> right = values(rows.column("b"));
        List<Object> expected = IntStream.range(0, ROWS)
                .<Object>mapToObj(row -> (Boolean.TRUE.equals(left.get(row)) || Boolean.FALSE.equals(right.get(row)))
                        ? Boolean.TRUE
                        : (left.get(row) == null || right.get(row) == null) ? null : Boolean.FALSE)
                .toList();
        Column result = swept(rows, Catalog.call("or_kleene", a, Catalog.call("not", b)));
        assertThat(values(result)).isEqualTo(expected);
        assertThat(values(swept(rows, Catalog.call("is_null", b))))
                .isEqualTo(right.stream().map(Objects::isNull).toList());
    }

    @Test
    void aColumnThatWouldNotChangeIsShared() {
        Table rows = table(Column.rowNumbers(ROWS), Column.ofBoxed(DataType.INT64, ROWS, row -> row == 5 ? null : row));
        Term zero = new Term.Constant(Scalar.of(DataType.INT64, 0));
        assertThat(Shortcuts.find(rows, Catalog.call("fill_null", new Term.Column("a", DataType.INT64), zero))
                        .orElseThrow()
                        .chunks())
                .isEqualTo(rows.column("a").chunks());
        assertThat(Shortcuts.find(rows, Catalog.call("fill_null", new Term.Column("b", DataType.INT64), zero)))
                .isEmpty();
    }

    @Test
    void numbersAreReadAcrossChunksAndNullResultsHoldZeros() {
        Table rows = table(
                chunked(DataType.INT64, () -> (long) random.nextInt()),
                chunked(DataType.INT16, () -> 1 + random.nextInt(99)));
        Term a = new Term.Column("a", DataType.INT64);
        Term b = new Term.Column("b", DataType.INT16);
        List<Object> left = values(rows.column("a"));
        List<Object> right = values(rows.column("b"));
        List<Long> sums = IntStream.range(0, ROWS)
                .mapToObj(row -> left.get(row) instanceof Long x && right.get(row) instanceof Number y
                        ? Long.valueOf(x + y.longValue())
                        : null)
                .toList();
        Term sum = Catalog.call("add_checked", a, b);
        Term negative = Catalog.call("lt", sum, new Term.Constant(Scalar.of(DataType.INT64, 0)));

        List<Column> results = Sweep.run(rows, List.of(sum, negative), context).orElseThrow();

        assertThat(values(results.getFirst())).isEqualTo(sums);
        assertThat(values(results.getLast()))
                .isEqualTo(sums.stream().map(x -> x == null ? null : x < 0).toList());
        MemorySegment words = results.getFirst().chunks().getFirst().values();
        assertThat(words.asSlice(0, 8L * ROWS).toArray(ValueLayout.JAVA_LONG))
                .containsExactly(sums.stream().mapToLong(x -> x == null ? 0 : x).toArray());
    }

    @Test
    void aRowThatMayFailLeavesTheTermsAndTheirMemoryToAPipeline() {
        Table rows = table(
                Column.rowNumbers(ROWS),
                Column.ofBoxed(DataType.INT64, ROWS, row -> row == ROWS - 1 ? Long.MAX_VALUE : row));
        Term sum =
                Catalog.call("add_checked", new Term.Column("a", DataType.INT64), new Term.Column("b", DataType.INT64));

        assertThat(Sweep.run(rows, List.of(sum), context)).isEmpty();
        assertThat(memory.reserved()).isZero();
    }
}
