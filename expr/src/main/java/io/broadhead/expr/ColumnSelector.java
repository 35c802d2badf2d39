package io.broadhead.expr;

import io.broadhead.expr.regex.Regex;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/// Some of a frame's columns, chosen by name, pattern or type when the frame's verb is called. An
/// expression that holds
/// a selector stands for one expression for each column.
///
/// ```java
/// df.select(numeric().exclude("id").mean().name().suffix("_mean"));
/// ```
///
/// Columns come in the frame's order, apart from those of `col("b", "a")`, which come as they are listed.
public record ColumnSelector(Rule rule) implements Expr {
    /// In the name of an expression that holds a selector, this stands for each column's name.
    public static final String EACH = "{column}";

    public sealed interface Rule {}

    /// These columns, which must exist.
    public record Listed(List<String> names) implements Rule {
        public Listed {
            names = List.copyOf(names);
        }
    }

    /// The columns in whose names a regular expression occurs.
    public record Matching(String regex) implements Rule {
        public Matching {
            var _ = Regex.of(regex);
        }
    }

    /// The columns of these types. A dictionary column also counts as its values' type.
    public record OfTypes(List<DataType> types) implements Rule {
        public OfTypes {
            types = List.copyOf(types);
        }
    }

    /// The columns of a family of types.
    public enum Family implements Rule {
        ALL,
        NUMERIC,
        INTEGER,
        FLOATING,
        DECIMAL,
        TEMPORAL;

        boolean holds(DataType type) {
            return switch (this) {
                case ALL -> true;
                case NUMERIC -> INTEGER.holds(type) || FLOATING.holds(type) || DECIMAL.holds(type);
                case INTEGER -> type instanceof DataType.Int;
                case FLOATING -> type instanceof DataType.Floating;
                case DECIMAL -> type instanceof DataType.Decimal || type instanceof DataType.Decimal256;
                case TEMPORAL ->
                    type instanceof DataType.Days
                            || type instanceof DataType.Timestamp
                            || type instanceof DataType.TimeOfDay
                            || type instanceof DataType.Elapsed
                            || type instanceof DataType.MonthDayNano;
            };
        }
    }

    public record Combined(SetOperation operation, ColumnSelector left, ColumnSelector right) implements Rule {}

    public enum SetOperation {
        UNION,
        INTERSECTION,
        DIFFERENCE
    }

    /// The columns that either selects. `or` is the Boolean operation on their values.
    public ColumnSelector union(ColumnSelector other) {
        return new ColumnSelector(new Combined(SetOperation.UNION, this, other));
    }

    public ColumnSelector intersect(ColumnSelector other) {
        return new ColumnSelector(new Combined(SetOperation.INTERSECTION, this, other));
    }

    public ColumnSelector exclude(ColumnSelector other) {
        return new ColumnSelector(new Combined(SetOperation.DIFFERENCE, this, other));
    }

    /// These columns without the named ones, which must exist in the frame.
    public ColumnSelector exclude(String... names) {
        return exclude(new ColumnSelector(new Listed(List.of(names))));
    }

    /// The names that this selects from a schema.
    ///
    /// @throws InvalidQueryException if a listed name is not in it
    public List<String> resolve(Schema schema) {
        Predicate<String> chosen;
        switch (rule) {
            case Listed(List<String> names) -> {
                return schema.select(names.stream().distinct().toList()).names();
            }
            case Matching(String regex) -> chosen = Regex.of(regex)::occursIn;
            case OfTypes(List<DataType> types) ->
                chosen = name -> types.contains(schema.dtype(name))
                        || types.contains(schema.dtype(name).decoded());
            case Family family ->
                chosen = name -> family.holds(schema.dtype(name).decoded());
            case Combined(SetOperation operation, ColumnSelector left, ColumnSelector right) -> {
                Predicate<String> inLeft = Set.copyOf(left.resolve(schema))::contains;
                Predicate<String> inRight = Set.copyOf(right.resolve(schema))::contains;
                chosen = switch (operation) {
                    case UNION -> inLeft.or(inRight);
                    case INTERSECTION -> inLeft.and(inRight);
                    case DIFFERENCE -> inLeft.and(inRight.negate());
                };
            }
        }
        return schema.names().stream().filter(chosen).toList();
    }

    @Override
    public String toString() {
        return toSExpr();
    }
}
