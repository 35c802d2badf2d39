package io.broadhead.benchmarks.functions;

import java.util.List;

final class TimeCalls {
    static final List<Call> ALL = List.of(
            new Call("year", c -> c.get("t").dt().year(), "year(t)", "t.dt.year()", "pc.year(t)"),
            new Call(
                    "truncate",
                    c -> c.get("t").dt().truncate("1h"),
                    "date_trunc('hour', t)",
                    "t.dt.truncate('1h')",
                    "pc.floor_temporal(t, unit='hour')"));

    private TimeCalls() {}
}
