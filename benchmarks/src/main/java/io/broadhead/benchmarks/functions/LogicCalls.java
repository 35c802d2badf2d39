package io.broadhead.benchmarks.functions;

import java.util.List;

final class LogicCalls {
    static final List<Call> ALL = List.of(
            new Call("greater", c -> c.get("x").gt(c.get("y")), "x > y", "x.gt(y)", "pc.greater(x, y)"),
            new Call("and", c -> c.get("p").and(c.get("q")), "p AND q", "p.and(q)", "pc.and_kleene(p, q)"),
            new Call(
                    "fill_null",
                    c -> c.get("i").fillNull(0),
                    "coalesce(i, 0)",
                    "i.fillNull(integer(0))",
                    "pc.fill_null(i, 0)"));

    private LogicCalls() {}
}
