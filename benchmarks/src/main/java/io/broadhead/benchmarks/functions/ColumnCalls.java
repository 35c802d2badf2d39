package io.broadhead.benchmarks.functions;

import java.util.List;

/// Reductions, and functions that look at other rows.
final class ColumnCalls {
    static final List<Call> ALL = List.of(
            new Call("sum", c -> c.all("y").sum(), "sum(y)", "y.sum()", "pc.sum(y)"),
            new Call("max", c -> c.all("i").max(), "max(i)", "i.max()", "pc.max(i)"));

    private ColumnCalls() {}
}
