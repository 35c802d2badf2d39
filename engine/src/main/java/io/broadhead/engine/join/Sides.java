package io.broadhead.engine.join;

import io.broadhead.expr.Schema;
import io.broadhead.lazy.step.Schemas;
import java.util.List;

/// A join's held rows, the columns of its probing rows, and which of them is the left.
record Sides(HeldRows held, Schema probe, boolean holdsLeft) {
    Schema pairSchema() {
        List<Schema> schemas = List.of(probe, held.table().schema());
        return Schemas.beside(holdsLeft ? schemas.reversed() : schemas);
    }

    /// For each column of a pair, its position among the probing rows' columns, or -1.
    int[] probeOrigins() {
        return pairSchema().names().stream()
                .mapToInt(name -> probe.contains(name) ? probe.indexOf(name) : -1)
                .toArray();
    }
}
