package io.broadhead;

import io.broadhead.expr.ColumnSelector;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Expr;
import io.broadhead.expr.Exprs;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.Schema;
import io.broadhead.expr.grammar.Quoting;
import io.broadhead.lazy.plan.Plan;
import io.broadhead.lazy.plan.Reshape;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/// The verbs of [FrameOps] that name, drop, fill and rearrange a frame's columns.
///
/// @param <F> `LazyFrame` or `DataFrame`
public abstract sealed class ShapeVerbs<F> extends RowVerbs<F> permits FrameOps {
    ShapeVerbs() {}

    /// Every column but these, which must exist.
    public F drop(String... names) {
        return drop(Exprs.byName(names));
    }

    public F drop(ColumnSelector columns) {
        return keep(Exprs.all().exclude(columns)::resolve, UnaryOperator.identity());
    }

    /// Gives each column that is a key of `names`, and must exist, the name that it maps to.
    public F rename(Map<String, String> names) {
        var _ = schema().select(List.copyOf(names.keySet()));
        Map<String, String> kept = Map.copyOf(names);
        return rename(name -> kept.getOrDefault(name, name));
    }

    public F rename(String from, String to) {
        return rename(Map.of(from, to));
    }

    /// Renames every column, as in `rename(String::toLowerCase)`.
    public F rename(UnaryOperator<String> change) {
        return keep(Schema::names, change);
    }

    private F keep(Function<Schema, List<String>> names, UnaryOperator<String> rename) {
        return thenBySchema((input, schema) -> new Plan.Select(
                input,
                names.apply(schema).stream()
                        .map(name -> new Plan.Named(rename.apply(name), Exprs.col(name)))
                        .toList()));
    }

    /// Replaces the nulls in every column of a literal's kind: numbers for a number, strings for a string, and
    /// so on.
    /// Any other expression fills every column.
    public F fillNull(Object value) {
        Expr filler = Exprs.lit(value);
        ColumnSelector columns = switch (filler) {
            case Expr.WholeNumber _, Expr.RealNumber _ -> Exprs.numeric();
            case Expr.Typed(Scalar scalar) -> ofKind(scalar.dtype().decoded());
            default -> Exprs.all();
        };
        return then(input -> new Plan.WithColumns(input, List.of(Plan.Named.of(columns.fillNull(filler)))));
    }

    private ColumnSelector ofKind(DataType type) {
        return switch (type) {
            case DataType.Int _, DataType.Floating _, DataType.Decimal _ -> Exprs.numeric();
            case DataType.Timestamp time ->
                Exprs.byDtype(schema().dtypes().stream()
                        .filter(own -> own.decoded() instanceof DataType.Timestamp other
                                && (other.zone() == null) == (time.zone() == null))
                        .distinct()
                        .toArray(DataType[]::new));
            default -> Exprs.byDtype(type);
        };
    }

    /// Puts an i64 column `index` first, which counts the rows from 0.
    public F withRowIndex() {
        return withRowIndex("index");
    }

    public F withRowIndex(String name) {
        return withRowIndex(name, 0);
    }

    public F withRowIndex(String name, long offset) {
        return reshaped(new Reshape.WithRowIndex(name, offset));
    }

    /// Makes a wide frame long. For each of the columns `on` in turn, it gives every row's `index` columns,
    /// that
    /// column's name as `variable`, and its value as `value`. An empty `on` is every column outside `index`.
    public F unpivot(List<String> on, List<String> index) {
        return unpivot(on, index, Reshape.Unpivot.VARIABLE, Reshape.Unpivot.VALUE);
    }

    public F unpivot(List<String> on, List<String> index, String variableName, String valueName) {
        return reshaped(new Reshape.Unpivot(
                on.isEmpty() ? null : List.copyOf(on), List.copyOf(index), variableName, valueName));
    }

    /// Unpivots the selected columns that are not in `index`.
    public F unpivot(ColumnSelector on, String... index) {
        return reshapedBySchema(schema -> new Reshape.Unpivot(
                on.exclude(index).resolve(schema), List.of(index), Reshape.Unpivot.VARIABLE, Reshape.Unpivot.VALUE));
    }

    /// Gives a row for each element of the lists in these columns, and repeats the other columns. An empty or null
    /// list gives one null. It raises where a row's lists differ in length.
    public F explode(String... columns) {
        return reshaped(new Reshape.Exploded(List.of(columns)));
    }

    public F explode(ColumnSelector columns) {
        return reshapedBySchema(schema -> new Reshape.Exploded(columns.resolve(schema)));
    }

    /// Replaces each of these struct columns by its fields.
    public F unnest(String... columns) {
        return unnest(Exprs.byName(columns));
    }

    public F unnest(ColumnSelector columns) {
        return thenBySchema((input, schema) -> {
            Set<String> structs = Set.copyOf(columns.resolve(schema));
            List<Plan.Named> outputs = Plan.Named.of(schema.names().stream()
                    .flatMap(name ->
                            structs.contains(name) ? fields(name, schema.dtype(name)) : Stream.of(Exprs.col(name)))
                    .toList());
            return new Plan.Select(input, outputs);
        });
    }

    private static Stream<Expr> fields(String column, DataType type) {
        if (!(type.decoded() instanceof DataType.StructOf(Schema fields))) {
            throw new InvalidQueryException(
                    "unnest takes structs, but the column " + Quoting.quote(column) + " is " + type);
        }
        return fields.names().stream().map(Exprs.col(column).struct()::field);
    }

    /// Makes a long frame wide, with its rows in order of first appearance.
    public F pivot(Pivot pivot) {
        return reshapedBySchema(pivot::reshape);
    }
}
