package io.broadhead.expr.typed;

import io.broadhead.expr.Aggregation;
import io.broadhead.expr.DataType;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.Schema;
import java.util.List;

/// What each aggregate takes and gives.
final class AggregateTypes {
    private AggregateTypes() {}

    static DataType result(Aggregation function, List<Term> arguments) {
        Term argument = arguments.getFirst();
        DataType type = argument.type().decoded();
        return switch (function) {
            case COUNT, LEN, NULL_COUNT, COUNT_DISTINCT -> DataType.INT64;
            case FIRST, LAST, ONE -> type;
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
