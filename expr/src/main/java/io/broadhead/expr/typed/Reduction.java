package io.broadhead.expr.typed;

import io.broadhead.expr.Aggregation;
import io.broadhead.expr.DataType;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.Scalar;

/// A type-checked aggregate.
///
/// @param argument what is reduced; `len` reduces a constant
public record Reduction(Aggregation function, Term argument, DataType type) {
    public static final Reduction LEN =
            new Reduction(Aggregation.LEN, new Term.Constant(Scalar.of(DataType.BOOLEAN, true)), DataType.INT64);

    /// Types an aggregate.
    ///
    /// @throws InvalidQueryException if the function does not take the argument's type
    public static Reduction of(Aggregation function, Term argument) {
        return switch (function) {
            case LEN -> LEN;
            case COUNT -> new Reduction(function, argument, DataType.INT64);
            case MIN, MAX -> new Reduction(function, argument, argument.type().decoded());
            case SUM -> new Reduction(function, argument, totalType(function, argument));
            case MEAN -> {
                var _ = totalType(function, argument);
                yield new Reduction(function, argument, DataType.FLOAT64);
            }
        };
    }

    private static DataType totalType(Aggregation function, Term argument) {
        return switch (argument.type().decoded()) {
            case DataType.Bool _ -> DataType.UINT64;
            case DataType.Int integer -> integer.signed() ? DataType.INT64 : DataType.UINT64;
            case DataType.Floating _ -> DataType.FLOAT64;
            case DataType.Decimal decimal -> DataType.decimal(DataType.Decimal.MAX_PRECISION, decimal.scale());
            default ->
                throw new InvalidQueryException(function.symbol() + " takes numbers or Booleans, but "
                        + argument.describe() + " is " + argument.type());
        };
    }

    public Reduction withArgument(Term replacement) {
        return new Reduction(function, replacement, type);
    }

    public String describe() {
        return function == Aggregation.LEN ? "(len)" : "(" + function.symbol() + " " + argument.describe() + ")";
    }
}
