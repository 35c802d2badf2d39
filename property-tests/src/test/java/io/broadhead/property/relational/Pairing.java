package io.broadhead.property.relational;

import io.broadhead.Join;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Expr;
import io.broadhead.expr.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// What joins of all kinds share: their keys, and the columns of a pair of rows. In SQL the sides are `l`
/// and `r`.
record Pairing(Schema left, Schema right, List<Pairing.Key> keys, String suffix) {
    record Key(Formula left, Formula right) {
        Stream<Key> simpler() {
            return Stream.concat(
                    left.simpler().map(part -> new Key(part, right)),
                    right.simpler().map(part -> new Key(left, part)));
        }

        @Override
        public String toString() {
            return left + " = " + right;
        }
    }

    static Join on(Join join, List<Key> keys) {
        return keys.isEmpty()
                ? join
                : join.leftOn(keys.stream().map(key -> key.left.expr()).toArray(Expr[]::new))
                        .rightOn(keys.stream().map(key -> key.right.expr()).toArray(Expr[]::new));
    }

    Scope leftScope() {
        return Scope.of(left, "l");
    }

    Scope rightScope() {
        return Scope.of(right, "r");
    }

    /// The left's columns and then the right's, without a right key that has its left key's name.
    Scope scope() {
        List<String> names = new ArrayList<>(left.names());
        List<DataType> types = new ArrayList<>(left.dtypes());
        Map<String, String> columns = new HashMap<>(leftScope().columns());
        for (String name : right.names()) {
            if (!keys.contains(new Key(Formula.column(name), Formula.column(name)))) {
                names.add(left.contains(name) ? name + suffix : name);
                types.add(right.dtype(name));
                columns.put(names.getLast(), "r." + name);
            }
        }
        return new Scope(Schema.of(names, types), columns);
    }

    static String select(Scope scope) {
        return scope.schema().names().stream()
                .map(name -> scope.columns().get(name) + " AS " + name)
                .collect(Collectors.joining(", ", "SELECT ", ""));
    }

    String equalKeys() {
        return keys.stream().map(this::equal).reduce("%s AND %s"::formatted).orElse("true");
    }

    /// NaN is a key like any other, as in DuckDB. An integer meets a float without rounding, which in DuckDB it
    /// does not.
    private String equal(Key key) {
        List<DataType> types = List.of(leftScope().type(key.left), rightScope().type(key.right));
        Object[] sides = {leftScope().sql(key.left), rightScope().sql(key.right)};
        if (types.stream().noneMatch(DataType.Floating.class::isInstance)) {
            return "%s = %s".formatted(sides);
        }
        String exactly = types.stream().anyMatch(DataType.Int.class::isInstance)
                ? " AND TRY_CAST(%1$s AS HUGEINT) = TRY_CAST(%2$s AS HUGEINT)"
                : "";
        return ("%1$s::DOUBLE = %2$s::DOUBLE" + exactly).formatted(sides);
    }
}
