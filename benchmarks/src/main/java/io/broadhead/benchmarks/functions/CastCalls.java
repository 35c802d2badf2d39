package io.broadhead.benchmarks.functions;

import io.broadhead.expr.DataType;
import java.util.List;

final class CastCalls {
    static final List<Call> ALL = List.of(
            new Call(
                    "int_to_float",
                    c -> c.get("i").cast(DataType.FLOAT64),
                    "i::DOUBLE",
                    "i.cast(pl.Float64)",
                    "pc.cast(i, pa.float64())"),
            new Call(
                    "parse_int",
                    c -> c.get("digits").cast(DataType.INT64),
                    "digits::BIGINT",
                    "digits.cast(pl.Int64)",
                    "pc.cast(digits, pa.int64())"));

    private CastCalls() {}
}
