package io.broadhead;

import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.util.Objects.requireNonNull;

import io.broadhead.engine.column.Column;
import io.broadhead.engine.query.Searches;
import io.broadhead.expr.AggregateOps;
import io.broadhead.expr.ColumnLiteral;
import io.broadhead.expr.ColumnOps;
import io.broadhead.expr.ComputeException;
import io.broadhead.expr.DataType;
import io.broadhead.expr.DistinctOrder;
import io.broadhead.expr.Expr;
import io.broadhead.expr.Exprs;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.LimitException;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.StructOps;
import io.broadhead.expr.grammar.Quoting;
import java.lang.foreign.MemorySegment;
import java.nio.DoubleBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/// One named column in memory. It has every method of [Expr], run at once.
///
/// ```java
/// Series a = Series.ofLong("a", 1, 2, 3);
/// a.add(10).gt(11).toList();   // [false, true, true]
/// a.sum().asLong();            // 6
/// ```
///
/// Two are equal when their names, types and boxed values are: so NaN equals NaN, and `-0.0` differs from `0.0`.
public final class Series extends SeriesIndices implements ColumnOps<Series>, AggregateOps<Scalar>, ColumnLiteral {
    private static final int MOST_ARRAY_LENGTH = Integer.MAX_VALUE - 8;
    private static final int ROWS_TO_COMPARE_AT_ONCE = 1 << 16;
    private static final int ROWS_TO_HASH = 16;

    private final String name;
    private final Column column;

    Series(String name, Column column) {
        this.name = requireNonNull(name, "name");
        this.column = column;
    }

    /// A copy of some values, as i64.
    public static Series ofLong(String name, long... values) {
        return generate(
                name,
                DataType.INT64,
                values.length,
                (out, start, count) -> System.arraycopy(values, (int) start, out.longs(), 0, count));
    }

    /// A copy of some values, as i32.
    public static Series ofInt(String name, int... values) {
        return generate(
                name,
                DataType.INT32,
                values.length,
                (out, start, count) -> System.arraycopy(values, (int) start, out.ints(), 0, count));
    }

    /// A copy of some values, as f64.
    public static Series ofDouble(String name, double... values) {
        return generate(
                name,
                DataType.FLOAT64,
                values.length,
                (out, start, count) -> MemorySegment.copy(
                        MemorySegment.ofArray(values), JAVA_LONG, Long.BYTES * start, out.longs(), 0, count));
    }

    /// A copy of some Booleans.
    public static Series ofBoolean(String name, boolean... values) {
        return generate(name, DataType.BOOLEAN, values.length, (out, start, count) -> {
            for (int i = 0; i < count; i++) {
                out.ints()[i] = values[(int) start + i] ? 1 : 0;
            }
        });
    }

    /// A copy of some strings and nulls.
    public static Series ofString(String name, @Nullable String... values) {
        return of(name, DataType.STRING, Arrays.asList(values));
    }

    /// Uniform f64s in `[0, 1)`: the first `length` of the seed's stream, as [#random(long)] defines it.
    public static Series random(String name, int length, long seed) {
        if (length < 0) {
            throw new InvalidQueryException("a series cannot have " + length + " values");
        }
        return generate(name, DataType.INT64, length, (out, start, count) -> Arrays.setAll(out.longs(), i -> start + i))
                .random(seed);
    }

    /// Boxed values and nulls, each of which the type must hold exactly. Floats round.
    public static Series of(String name, DataType type, @Nullable Object... values) {
        return of(name, type, Arrays.asList(values));
    }

    /// As [#of(String, DataType, Object...)], with a row for each element of the list.
    public static Series of(String name, DataType type, List<? extends @Nullable Object> values) {
        @Nullable Object[] array = values.toArray();
        return new Series(name, Column.ofBoxed(type, array.length, row -> array[(int) row]));
    }

    /// The i64 values from `start` up to but not including `end`, by a step that is not 0.
    public static Series intRange(String name, long start, long end, long step) {
        return ofLong(name).pipe(_ -> Exprs.intRange(start, end, step));
    }

    /// A literal, `count` times.
    public static Series repeat(String name, @Nullable Object value, long count) {
        return ofLong(name).pipe(_ -> Exprs.repeat(value, count));
    }

    private static Series generate(String name, DataType type, int length, Column.Filler filler) {
        return new Series(name, Column.generate(type, length, filler));
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public DataType dtype() {
        return column.type();
    }

    @Override
    public long length() {
        return column.length();
    }

    /// How many values are null.
    public long nullCount() {
        return column.nullCount();
    }

    /// The value at an index from 0, boxed as [Scalar] describes.
    @Override
    public @Nullable Object get(long row) {
        if (row < 0 || row >= length()) {
            throw new InvalidQueryException("no row " + row + " among " + length() + " rows");
        }
        return column.get(row);
    }

    /// The engine's own form of the values. It is of no use to a program.
    @Override
    public Object storage() {
        return column;
    }

    @Override
    Series self() {
        return this;
    }

    Column column() {
        return column;
    }

    /// The same values under another name.
    public Series alias(String newName) {
        return new Series(newName, column);
    }

    /// A frame of this one column.
    public DataFrame toFrame() {
        return DataFrame.of(this);
    }

    @Override
    public Series pipe(UnaryOperator<Expr> step) {
        return new Series(name, SeriesCalls.run(this, step.apply(Exprs.col(name))));
    }

    @Override
    public Scalar reduce(UnaryOperator<Expr> reduction) {
        Column value = SeriesCalls.run(this, reduction.apply(Exprs.col(name)));
        return Scalar.of(value.type(), value.get(0));
    }

    /// The values where a Boolean series of the same length is true.
    public Series filter(Series mask) {
        return filter(Exprs.lit(mask));
    }

    /// Up to `count` values from `offset` on, sharing this series' memory.
    @Override
    public Series slice(long offset, long count) {
        return offset < 0
                ? ColumnOps.super.slice(offset, count)
                : only(toFrame().slice(offset, count));
    }

    @Override
    public Series tail(long count) {
        return only(toFrame().tail(count));
    }

    /// Each distinct value, null included, in order of first appearance, beside its `count`.
    public DataFrame valueCounts() {
        return toFrame().valueCounts(name);
    }

    /// These values in the narrowest type of their kind that holds them exactly: an integer of the same signedness, or
    /// f32. An `Expr` has no such method, since its type is settled before any value is read.
    public Series shrinkDtype() {
        List<DataType> narrower = switch (dtype()) {
            case DataType.Int(int bits, boolean signed) ->
                IntStream.iterate(Byte.SIZE, width -> width < bits, width -> 2 * width)
                        .<DataType>mapToObj(width -> new DataType.Int(width, signed))
                        .toList();
            case DataType.Floating(int bits) when bits > Float.SIZE -> List.of(DataType.FLOAT32);
            default -> List.of();
        };
        for (DataType type : narrower) {
            // A NaN differs from itself, and every float type holds it.
            if (!Objects.equals(
                    pipe(self -> self.tryCast(type).neMissing(self).and(self.eq(self)))
                            .any()
                            .value(),
                    true)) {
                return cast(type);
            }
        }
        return this;
    }

    /// As [#valueCounts()], in this order.
    public DataFrame valueCounts(DistinctOrder order) {
        DataFrame counts = valueCounts();
        return switch (order) {
            case FIRST_APPEARANCE -> counts;
            case SORTED -> counts.sort(name);
            case FREQUENCY -> counts.sort(Exprs.desc(counts.schema().names().getLast()));
        };
    }

    /// See [DataFrame#toDummies(String...)].
    public DataFrame toDummies() {
        return toFrame().toDummies();
    }

    /// See [FrameOps#describe].
    public DataFrame describe() {
        return toFrame().describe();
    }

    /// The values at these indices, which are integers. A null index gives a null.
    public Series take(Series indices) {
        if (!(indices.dtype().decoded() instanceof DataType.Int)) {
            throw new InvalidQueryException("take needs integer indices, not " + indices.dtype());
        }
        Series wide = indices.cast(DataType.INT64);
        return new Series(
                name, SeriesCalls.run(this, Exprs.col(name).take(wide), () -> Searches.take(column, wide.column)));
    }

    /// A series of the same type is appended without a copy.
    @Override
    public Series append(@Nullable Object other) {
        return other instanceof Series more && more.dtype().equals(dtype())
                ? only(DataFrame.concat(toFrame(), more.alias(name).toFrame()))
                : ColumnOps.super.append(other);
    }

    @Override
    public Series explode() {
        return only(toFrame().explode(name));
    }

    @Override
    public StructOps<Series> struct() {
        return this::pipe;
    }

    /// A column for each field of these structs.
    public DataFrame unnest() {
        return toFrame().unnest(name);
    }

    /// Arrow's child arrays: each field of structs, each variant of unions, the elements of lists, the entries of maps,
    /// or the distinct values of a dictionary. Other types have none.
    public List<Series> children() {
        return switch (dtype().decoded()) {
            case DataType.StructOf _, DataType.UnionOf _ ->
                toFrame().select(Exprs.col(name).struct().unnest()).columns();
            case DataType.Nested _ -> List.of(list().flatten());
            default ->
                dtype() instanceof DataType.Dictionary coded
                        ? List.of(dropNulls().unique().cast(coded.values()))
                        : List.of();
        };
    }

    private Series only(DataFrame frame) {
        return frame.column(name);
    }

    /// The values, boxed as [Scalar] describes. The list cannot be changed.
    public List<@Nullable Object> toList() {
        List<@Nullable Object> values = new ArrayList<>(arrayLength(length()));
        column.forEachBatch((batch, count) -> {
            for (int row = 0; row < count; row++) {
                values.add(batch.get(row));
            }
        });
        return Collections.unmodifiableList(values);
    }

    /// The values after a strict cast to i64. It raises on a null.
    public long[] toLongArray() {
        long[] values = new long[arrayLength(length())];
        LongBuffer out = LongBuffer.wrap(values);
        withoutNulls(DataType.INT64).forEachBatch((batch, count) -> out.put(batch.longs(), 0, count));
        return values;
    }

    /// The values after a strict cast to i32. It raises on a null.
    public int[] toIntArray() {
        int[] values = new int[arrayLength(length())];
        IntBuffer out = IntBuffer.wrap(values);
        withoutNulls(DataType.INT32).forEachBatch((batch, count) -> out.put(batch.ints(), 0, count));
        return values;
    }

    /// The values after a strict cast to f64. It raises on a null.
    public double[] toDoubleArray() {
        double[] values = new double[arrayLength(length())];
        DoubleBuffer out = DoubleBuffer.wrap(values);
        withoutNulls(DataType.FLOAT64).forEachBatch((batch, count) -> {
            for (int row = 0; row < count; row++) {
                out.put(Double.longBitsToDouble(batch.longs()[row]));
            }
        });
        return values;
    }

    private Column withoutNulls(DataType type) {
        if (nullCount() > 0) {
            throw new ComputeException("the series " + Quoting.quote(name)
                    + " has nulls, which an array of primitives cannot hold; use fillNull() or toList()");
        }
        return dtype().equals(type) ? column : cast(type).column;
    }

    static int arrayLength(long rows) {
        if (rows > MOST_ARRAY_LENGTH) {
            throw new LimitException(
                    "a Java array or list holds at most " + MOST_ARRAY_LENGTH + " values, not " + rows);
        }
        return (int) rows;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Series that
                && name.equals(that.name)
                && dtype().equals(that.dtype())
                && length() == that.length()
                && LongStream.iterate(0, start -> start < length(), start -> start + ROWS_TO_COMPARE_AT_ONCE)
                        .allMatch(start -> values(start, ROWS_TO_COMPARE_AT_ONCE)
                                .equals(that.values(start, ROWS_TO_COMPARE_AT_ONCE)));
    }

    @Override
    public int hashCode() {
        return Objects.hash(name, dtype(), length(), values(0, ROWS_TO_HASH));
    }

    private List<@Nullable Object> values(long start, int count) {
        return new Series(name, column.slice(start, count)).toList();
    }

    @Override
    public String toString() {
        return toFrame().toString();
    }
}
