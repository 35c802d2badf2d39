package io.broadhead.io.dataset;

import static java.util.Objects.requireNonNull;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.StoredWords;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.kernel.Evaluator;
import io.broadhead.engine.kernel.RowFailure;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.expr.DataType;
import io.broadhead.expr.FileException;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.Schema;
import io.broadhead.expr.catalog.Casts;
import io.broadhead.expr.grammar.Quoting;
import io.broadhead.expr.typed.Term;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// One thread's way from a file's columns to the dataset's. Each is passed on, converted, taken from the file's path,
/// or null.
final class ColumnLoader implements Batch.Loader {
    private interface Loading {
        Vec load(int @Nullable [] rows, int count);
    }

    private final FileScan.Request request;
    private final Schema columns;
    private final Loading[] loadings;

    /// Where the file's reader has each column that is passed on as it is, or -1.
    private final int[] unchanged;

    private final @Nullable Vec[] constants;
    private final @Nullable Vec[] nulls;
    private final int[] codes = new int[Batch.MAX_ROWS];

    /// By a column's position and the type that it is converted from. They last from file to file.
    private final Map<List<Object>, Conversion> conversions = new HashMap<>();

    private Batch.@Nullable Loader reader;

    ColumnLoader(FileScan.Request request) {
        this.request = request;
        this.columns = request.columns();
        this.loadings = new Loading[columns.size()];
        this.unchanged = new int[columns.size()];
        this.constants = new Vec[columns.size()];
        this.nulls = new Vec[columns.size()];
    }

    /// @param stored the columns that `source` loads
    void moveTo(FileScan file, Schema stored, Batch.Loader source) {
        reader = source;
        Arrays.fill(unchanged, -1);
        Arrays.setAll(
                loadings,
                column -> stored.contains(columns.names().get(column))
                        ? fromFile(column, file, stored, source)
                        : fromPath(column, file.index()));
    }

    private Loading fromFile(int column, FileScan file, Schema stored, Batch.Loader source) {
        String name = columns.names().get(column);
        int position = stored.indexOf(name);
        DataType from = stored.dtype(name);
        DataType to = columns.dtype(name);
        if (from.equals(to) || from.decoded().equals(to)) {
            unchanged[column] = position;
            return (rows, count) -> source.load(position, rows, count);
        }
        return (rows, count) -> {
            Vec values = source.load(position, rows, count);
            try {
                return conversions
                        .computeIfAbsent(List.of(column, from), _ -> new Conversion(from, to, request.memory()))
                        .apply(values, count);
            } catch (RowFailure | InvalidQueryException e) {
                throw new FileException(
                        "cannot read the column " + Quoting.quote(name) + " of " + file.name() + ": " + e.getMessage(),
                        e);
            }
        };
    }

    private Loading fromPath(int column, int file) {
        DataType type = columns.dtypes().get(column);
        if (request.dataset().pathColumn(columns.names().get(column)) instanceof PathColumn values
                && !values.value(file).isNull()) {
            return (_, count) -> values.load(file, codes, count, Batch.room(constants, column, type, count));
        }
        return (_, _) -> nulls(column, type);
    }

    private Vec nulls(int column, DataType type) {
        Vec vec = nulls[column];
        if (vec == null) {
            vec = new Vec(type, Batch.MAX_ROWS);
            IntStream.range(0, Batch.MAX_ROWS).forEach(vec::setNull);
            nulls[column] = vec;
        }
        return vec;
    }

    @Override
    public Vec load(int column, int @Nullable [] rows, int count) {
        return loadings[column].load(rows, count);
    }

    @Override
    public @Nullable StoredWords inPlace(int column) {
        return reader == null || unchanged[column] < 0 ? null : reader.inPlace(unchanged[column]);
    }

    @Override
    public int magnitude(int column) {
        return reader == null || unchanged[column] < 0 ? Long.SIZE : reader.magnitude(unchanged[column]);
    }

    /// The strict cast of one vector at a time.
    private static final class Conversion {
        private final Evaluator.Results results;
        private final Batch batch = new Batch(1, (_, _, _) -> requireNonNull(this.values), row -> row);
        private @Nullable Vec values;

        Conversion(DataType from, DataType to, MemoryBudget memory) {
            Term cast = Casts.explicit(new Term.Column("", from), to, true);
            this.results = new Evaluator(Schema.of(List.of(""), List.of(from)), List.of(cast)).newResults(memory);
        }

        Vec apply(Vec source, int count) {
            values = source;
            batch.reset(count);
            results.compute(batch);
            return results.get(0);
        }
    }
}
