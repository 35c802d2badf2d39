package io.broadhead.benchmarks.functions;

import java.util.List;

final class StringCalls {
    static final List<Call> ALL = List.of(
            new Call(
                    "starts_with",
                    c -> c.get("s").str().startsWith("gra"),
                    "starts_with(s, 'gra')",
                    "s.str.startsWith('gra')",
                    "pc.starts_with(s, 'gra')"),
            new Call(
                    "slice",
                    c -> c.get("s").str().slice(2, 8),
                    "substr(s, 3, 8)",
                    "s.str.slice(2, 8)",
                    "pc.utf8_slice_codeunits(s, 2, 10)"));

    private StringCalls() {}
}
