package io.broadhead.benchmarks.functions;

import io.broadhead.benchmarks.queries.Query;
import java.util.List;
import java.util.stream.Stream;

/// Every family's calls.
public final class Calls {
    public static final List<Query> QUERIES = Stream.of(
                    family("math", MathCalls.ALL),
                    family("logic", LogicCalls.ALL),
                    family("cast", CastCalls.ALL),
                    family("str", StringCalls.ALL),
                    family("time", TimeCalls.ALL),
                    family("list", ListCalls.ALL),
                    family("column", ColumnCalls.ALL))
            .flatMap(queries -> queries)
            .toList();

    private Calls() {}

    private static Stream<Query> family(String name, List<Call> calls) {
        return calls.stream().flatMap(call -> call.queries(name));
    }
}
