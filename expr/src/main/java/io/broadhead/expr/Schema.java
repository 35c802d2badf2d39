package io.broadhead.expr;

import io.broadhead.expr.grammar.Quoting;
import io.broadhead.expr.grammar.Suggestions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// The names and types of a frame's columns, in order. Names are unique.
public final class Schema {
    private final List<String> names;
    private final List<DataType> types;
    private final Map<String, Integer> positions = new HashMap<>();

    private Schema(List<String> names, List<DataType> types) {
        this.names = List.copyOf(names);
        this.types = List.copyOf(types);
        for (String name : names) {
            if (positions.putIfAbsent(name, positions.size()) != null) {
                throw new InvalidQueryException(
                        "two columns are named " + Quoting.quote(name) + "; give one another name with alias()");
            }
        }
    }

    /// Pairs each name with the type at its position.
    public static Schema of(List<String> names, List<DataType> types) {
        if (names.size() != types.size()) {
            throw new InvalidQueryException("a schema got " + names.size() + " names and " + types.size() + " types");
        }
        return new Schema(names, types);
    }

    public List<String> names() {
        return names;
    }

    public List<DataType> dtypes() {
        return types;
    }

    public int size() {
        return names.size();
    }

    public boolean contains(String name) {
        return positions.containsKey(name);
    }

    /// The position of a column.
    ///
    /// @throws InvalidQueryException if there is none; the message suggests the nearest name
    public int indexOf(String name) {
        Integer position = positions.get(name);
        if (position == null) {
            throw new InvalidQueryException(Suggestions.unknown("column", name, names));
        }
        return position;
    }

    public DataType dtype(String name) {
        return types.get(indexOf(name));
    }

    /// The named columns, in the order given.
    public Schema select(List<String> columns) {
        return new Schema(columns, columns.stream().map(this::dtype).toList());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Schema that && names.equals(that.names) && types.equals(that.types);
    }

    @Override
    public int hashCode() {
        return 31 * names.hashCode() + types.hashCode();
    }

    @Override
    public String toString() {
        return names.stream().map(name -> name + ": " + dtype(name)).collect(Collectors.joining(", ", "{", "}"));
    }
}
