package io.broadhead;

import io.broadhead.expr.DataType;
import io.broadhead.expr.DistinctOrder;
import io.broadhead.expr.Expr;
import io.broadhead.expr.Exprs;
import io.broadhead.expr.LimitException;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.grammar.Quoting;
import java.util.Arrays;
import java.util.Collection;
import java.util.stream.Stream;

/// Turns columns into one u8 indicator for each of their values.
final class Dummies {
    /// More than this many come from a column that was not meant to be one of categories.
    private static final int MOST_VALUES = 10_000;

    private Dummies() {}

    static DataFrame of(DataFrame frame, Collection<String> chosen, String separator, boolean dropFirst) {
        return frame.select(frame.columns().stream()
                .flatMap(column -> chosen.contains(column.name())
                        ? indicators(column, separator, dropFirst)
                        : Stream.of(Exprs.col(column.name())))
                .toList());
    }

    private static Stream<Expr> indicators(Series column, String separator, boolean dropFirst) {
        Series values = column.unique();
        if (values.length() > MOST_VALUES) {
            throw new LimitException("toDummies makes at most " + MOST_VALUES + " columns of one, but "
                    + Quoting.quote(column.name()) + " has " + values.length() + " distinct values");
        }
        Expr codes = Exprs.col(column.name()).dictionaryCodes(DistinctOrder.FIRST_APPEARANCE, true);
        return Arrays.stream(values.argSort().toLongArray())
                .filter(code -> !dropFirst || code > 0)
                .mapToObj(code -> codes.eq(code)
                        .cast(DataType.UINT8)
                        .alias(column.name() + separator + Scalar.of(values.dtype(), values.get(code))));
    }
}
