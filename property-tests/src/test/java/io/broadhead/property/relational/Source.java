package io.broadhead.property.relational;

import io.broadhead.LazyFrame;
import io.broadhead.property.generate.Rows;
import java.util.List;
import java.util.stream.Stream;

/// A table. Applied, it gives only its schema: [Relation#frame] supplies the rows.
record Source(String name, Rows rows) implements Operator {
    @Override
    public LazyFrame apply(List<LazyFrame> inputs) {
        return Scope.empty(rows.schema());
    }

    @Override
    public String sql(List<Input> inputs) {
        return "SELECT *, rowid AS _p FROM " + name;
    }

    @Override
    public Stream<Operator> simpler() {
        return rows.simpler().map(fewer -> new Source(name, fewer));
    }

    @Override
    public String toString() {
        return name + " of " + rows.toString().replace("\n", "\n    ");
    }
}
