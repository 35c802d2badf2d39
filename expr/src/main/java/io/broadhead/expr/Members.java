package io.broadhead.expr;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/// Makes one literal list of what a set is given as: literals, collections and `Series`.
final class Members {
    private Members() {}

    static Expr listOf(@Nullable Object... given) {
        List<@Nullable Object> values = new ArrayList<>();
        Set<Optional<DataType>> types = new HashSet<>();
        for (Object part : given) {
            switch (part) {
                case ColumnLiteral column -> {
                    types.add(Optional.of(column.dtype().decoded()));
                    LongStream.range(0, column.length()).forEach(row -> values.add(column.get(row)));
                }
                case Collection<?> many -> many.forEach(member -> values.add(valueOf(member, types)));
                case null, default -> values.add(valueOf(part, types));
            }
        }
        if (types.size() == 1 && types.iterator().next().orElse(null) instanceof DataType type) {
            return Exprs.lit(Scalar.of(DataType.list(type), values));
        }
        // No integer type holds both the largest u64 and an i64.
        values.replaceAll(value ->
                value instanceof BigInteger whole && whole.bitLength() >= Long.SIZE ? new BigDecimal(whole) : value);
        return Exprs.lit(values);
    }

    /// Notes the member's type, or an empty one if it is a plain Java value.
    private static @Nullable Object valueOf(@Nullable Object member, Set<Optional<DataType>> types) {
        return switch (member) {
            case null -> null;
            case Expr.Null _ -> null;
            case Expr.WholeNumber(BigInteger value) -> valueOf(value, types);
            case Expr.RealNumber(double value) -> valueOf(value, types);
            case Expr.Typed(Scalar value) -> valueOf(value, types);
            case Expr other -> throw new InvalidQueryException("a set takes literals, not " + other);
            case Scalar scalar -> {
                types.add(Optional.of(scalar.dtype().decoded()));
                yield scalar.value();
            }
            default -> {
                types.add(Optional.empty());
                yield member;
            }
        };
    }
}
