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
                    "pc.cast(digits, pa.int64())"),
            new Call(
                    "narrow_int",
                    c -> c.get("i").cast(DataType.INT32),
                    "i::INTEGER",
                    "i.cast(pl.Int32, true)",
                    "pc.cast(i, pa.int32())"),
            new Call(
                    "float_to_decimal",
                    c -> c.get("y").cast(DataType.decimal(18, 6)),
                    "y::DECIMAL(18, 6)",
                    null,
                    "pc.cast(y, pa.decimal128(18, 6))"),
            new Call(
                    "parse_float",
                    c -> c.get("fraction").cast(DataType.FLOAT64),
                    "fraction::DOUBLE",
                    "fraction.cast(pl.Float64)",
                    "pc.cast(fraction, pa.float64())"),
            new Call(
                    "format_int",
                    c -> c.get("i").cast(DataType.STRING),
                    "i::VARCHAR",
                    "i.cast(pl.String)",
                    "pc.cast(i, pa.string())"),
            new Call(
                    "format_float",
                    c -> c.get("y").cast(DataType.STRING),
                    "y::VARCHAR",
                    "y.cast(pl.String)",
                    "pc.cast(y, pa.string())"));

    private CastCalls() {}
}
