package io.broadhead.property.relational;

import static io.broadhead.expr.Exprs.asc;
import static io.broadhead.expr.Exprs.desc;

import io.broadhead.LazyFrame;
import io.broadhead.expr.SortKey;
import io.broadhead.property.generate.Lists;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

record Sort(List<Sort.Key> keys) implements Operator {
    record Key(String column, boolean descending, boolean nullsFirst) {
        SortKey key() {
            SortKey key = descending ? desc(column) : asc(column);
            return nullsFirst ? key.nullsFirst() : key;
        }

        /// NaN lies between the numbers and the nulls.
        String sql(Scope scope) {
            String values = scope.sql(Formula.column(column));
            String nulls = nullsFirst ? " NULLS FIRST" : " NULLS LAST";
            String nan = scope.isFloat(Formula.column(column))
                    ? "isnan(" + values + ")" + (nullsFirst ? " DESC" : "") + nulls + ", "
                    : "";
            return nan + values + (descending ? " DESC" : "") + nulls;
        }

        @Override
        public String toString() {
            return column + (descending ? " desc" : "") + (nullsFirst ? " nulls first" : "");
        }
    }

    @Override
    public LazyFrame apply(List<LazyFrame> inputs) {
        return inputs.getFirst().sort(keys.stream().map(Key::key).toList());
    }

    @Override
    public String sql(List<Input> inputs) {
        Input input = inputs.getFirst();
        String order = keys.stream().map(key -> key.sql(input.scope())).collect(Collectors.joining(", "));
        return "SELECT * EXCLUDE (_p), row_number() OVER (ORDER BY %s, _p) AS _p FROM %s"
                .formatted(order, input.table());
    }

    /// Rows that tie on every column cannot be told apart.
    @Override
    public boolean isOrdered(List<Relation> inputs) {
        return inputs.getFirst().isOrdered()
                || keys.stream()
                        .map(Key::column)
                        .toList()
                        .containsAll(inputs.getFirst().schema().names());
    }

    @Override
    public Stream<Operator> simpler() {
        return Lists.shorter(keys, 1).map(Sort::new);
    }
}
