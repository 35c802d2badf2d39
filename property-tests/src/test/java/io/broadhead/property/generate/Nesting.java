package io.broadhead.property.generate;

import io.broadhead.expr.DataType;
import io.broadhead.expr.Refined;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.Schema;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/// Draws list and struct types, and the values of any type.
public final class Nesting {
    private Nesting() {}

    /// A type with up to `depth` lists and structs around its leaves.
    public static DataType type(int depth, Supplier<DataType> leaves, Dice dice) {
        if (depth == 0 || dice.oneIn(4)) {
            return leaves.get();
        }
        return dice.oneIn(2) ? DataType.list(type(depth - 1, leaves, dice)) : struct(depth, leaves, dice);
    }

    public static DataType struct(int depth, Supplier<DataType> leaves, Dice dice) {
        List<DataType> fields = dice.several(1, 3, () -> type(depth - 1, leaves, dice));
        return DataType.struct(Schema.of(List.of("x", "y", "z").subList(0, fields.size()), fields));
    }

    /// Columns of these types, in which values repeat and are null at every depth.
    public static Rows rows(Schema schema, int count, boolean tame, Dice dice) {
        return new Rows(
                schema,
                schema.dtypes().stream()
                        .map(type -> {
                            List<Scalar> distinct = dice.several(1, 24, () -> Scalar.of(type, value(type, tame, dice)));
                            return dice.several(count, count, () -> dice.pick(distinct));
                        })
                        .toList());
    }

    private static Object value(DataType type, boolean tame, Dice dice) {
        if (dice.oneIn(7) || type.decoded().equals(DataType.NULL)) {
            return null;
        }
        return switch (Refined.core(type)) {
            case Refined.FixedList(DataType.ListOf list, int size) ->
                dice.several(size, size, () -> value(list.element(), tame, dice));
            case Refined.ListLayout list -> value(list.base(), tame, dice);
            case DataType.MapOf map -> {
                Map<Object, Object> entries = new LinkedHashMap<>();
                dice.several(0, 3, () -> Values.of(map.key(), tame, dice).value())
                        .forEach(key -> entries.put(key, value(map.value(), tame, dice)));
                yield entries;
            }
            case DataType.UnionOf union -> {
                String name = dice.pick(union.variants().names());
                yield value(union.variants().dtype(name), tame, dice) instanceof Object value
                        ? Map.entry(name, value)
                        : null;
            }
            case DataType.ListOf(DataType element) ->
                dice.several(
                        0,
                        !(element instanceof DataType.Nested) && dice.oneIn(8) ? 40 : 3,
                        () -> value(element, tame, dice));
            case DataType.StructOf(Schema fields) -> {
                Map<String, Object> values = new HashMap<>();
                fields.names().forEach(name -> values.put(name, value(fields.dtype(name), tame, dice)));
                yield values;
            }
            default -> Values.of(type, tame, dice).value();
        };
    }
}
