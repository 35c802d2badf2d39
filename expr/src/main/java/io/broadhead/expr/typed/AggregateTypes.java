package io.broadhead.expr.typed;

import io.broadhead.expr.Aggregation;
import io.broadhead.expr.Compound;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Exprs;
import io.broadhead.expr.Interpolation;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.LiteralLists;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.Schema;
import java.util.Collections;
import java.util.List;

/// What each aggregate takes and gives.
final class AggregateTypes {
    private AggregateTypes() {}

    static DataType result(Compound.Aggregate head, List<Term> arguments) {
        Aggregation function = head.function();
        Term argument = arguments.getFirst();
        DataType type = argument.type().decoded();
        return switch (function) {
            case COUNT, LEN, NULL_COUNT, COUNT_DISTINCT -> DataType.INT64;
            case FIRST, LAST, ONE, ITEM -> type;
            case QUANTILE_VALUE -> {
                Interpolation interpolation = head.options().choice("interpolation", Interpolation.class);
                if (interpolation == Interpolation.LINEAR || interpolation == Interpolation.MIDPOINT) {
                    throw new InvalidQueryException("quantile_value picks a value, which the interpolation "
                            + head.options().text("interpolation") + " does not; use quantile");
                }
                yield flat(function, argument);
            }
            case BITWISE_AND, BITWISE_OR, BITWISE_XOR -> {
                if (!(type instanceof DataType.Int || type instanceof DataType.Bool)) {
                    throw refusal(function, "integers or Booleans", argument);
                }
                yield type;
            }
            case PIVOT_WIDER -> wide(type, arguments.get(1), arguments.getLast());
            case REQUIRE,
                    HAS_NULLS,
                    APPROX_N_UNIQUE,
                    APPROXIMATE_MEDIAN,
                    NAN_MIN,
                    NAN_MAX,
                    ENTROPY,
                    DOT,
                    INDEX,
                    INDEX_OF,
                    MODES,
                    QUANTILES,
                    JOIN_STRINGS ->
                throw new IllegalArgumentException(function.symbol() + " is written as other aggregates");
            case MIN, MAX, MODE -> flat(function, argument);
            case ARG_MIN, ARG_MAX -> {
                var _ = flat(function, argument);
                yield DataType.INT64;
            }
            case MIN_MAX -> pair("min", "max", flat(function, argument));
            case FIRST_LAST -> pair("first", "last", type);
            case LIST -> DataType.list(type);
            case DISTINCT, TOP_K, BOTTOM_K -> DataType.list(flat(function, argument));
            case SUM -> total(function, argument);
            case PRODUCT, PRODUCT_CHECKED ->
                type instanceof DataType.Decimal || type instanceof DataType.Decimal256
                        ? DataType.FLOAT64
                        : total(function, argument);
            case ANY, ALL -> {
                if (!type.equals(DataType.BOOLEAN)) {
                    throw refusal(function, "Booleans", argument);
                }
                yield type;
            }
            case MEAN, VARIANCE, STDDEV, SKEW, KURTOSIS, COVARIANCE, CORRELATION, MEDIAN, QUANTILE, TDIGEST -> {
                arguments.forEach(number -> total(function, number));
                yield DataType.FLOAT64;
            }
        };
    }

    private static DataType flat(Aggregation function, Term argument) {
        if (argument.type().decoded() instanceof DataType.Nested) {
            throw refusal(function, "neither lists nor structs", argument);
        }
        return argument.type().decoded();
    }

    private static DataType wide(DataType values, Term keys, Term names) {
        DataType key = keys.type().decoded();
        if (!(key instanceof DataType.Text
                || key instanceof DataType.Binary
                || key instanceof DataType.Categories
                || key instanceof DataType.Int)) {
            throw refusal(Aggregation.PIVOT_WIDER, "keys that are strings, bytes or integers", keys);
        }
        List<String> fields = LiteralLists.strings(
                names instanceof Term.Constant(Scalar list)
                        ? Exprs.lit(list)
                        : Exprs.col(String.join(", ", names.columns())),
                "the names of pivot_wider");
        if (fields.isEmpty()) {
            throw new InvalidQueryException("pivot_wider needs one or more names");
        }
        return DataType.struct(Schema.of(fields, Collections.nCopies(fields.size(), values)));
    }

    private static DataType pair(String first, String second, DataType type) {
        return DataType.struct(Schema.of(List.of(first, second), List.of(type, type)));
    }

    private static DataType total(Aggregation function, Term argument) {
        return switch (argument.type().decoded()) {
            case DataType.Bool _ -> DataType.UINT64;
            case DataType.Int integer -> integer.signed() ? DataType.INT64 : DataType.UINT64;
            case DataType.Floating _ -> DataType.FLOAT64;
            case DataType.Decimal decimal -> DataType.decimal(DataType.Decimal.MAX_PRECISION, decimal.scale());
            case DataType.Decimal256 decimal -> DataType.decimal256(DataType.Decimal256.MAX_PRECISION, decimal.scale());
            default -> throw refusal(function, "numbers or Booleans", argument);
        };
    }

    private static InvalidQueryException refusal(Aggregation function, String accepted, Term argument) {
        return new InvalidQueryException(
                function.symbol() + " takes " + accepted + ", but " + argument.describe() + " is " + argument.type());
    }
}
