package io.broadhead.expr;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/// Comparisons. They give null where an operand is null, and follow IEEE 754: NaN equals nothing.
///
/// @param <T> `Expr` or `Series`
public interface CompareOps<T> extends Pipeable<T> {
    default T eq(@Nullable Object other) {
        return call("eq", other);
    }

    default T ne(@Nullable Object other) {
        return call("ne", other);
    }

    default T lt(@Nullable Object other) {
        return call("lt", other);
    }

    default T le(@Nullable Object other) {
        return call("le", other);
    }

    default T gt(@Nullable Object other) {
        return call("gt", other);
    }

    default T ge(@Nullable Object other) {
        return call("ge", other);
    }

    /// Whether the value lies from `low` to `high`, both included.
    default T isBetween(@Nullable Object low, @Nullable Object high) {
        return pipe(self -> self.ge(low).and(self.le(high)));
    }

    /// Whether the value is one of these literals, or null where it is null. NaN matches NaN. A collection or a
    /// `Series` stands for its elements.
    default T isIn(@Nullable Object... values) {
        List<@Nullable Object> members = new ArrayList<>();
        for (Object value : values) {
            switch (value) {
                case Collection<?> many -> members.addAll(many);
                case ColumnLiteral many ->
                    LongStream.range(0, many.length())
                            .forEach(row -> members.add(Scalar.of(many.dtype(), many.get(row))));
                case null, default -> members.add(value);
            }
        }
        return pipe(self -> Exprs.when(self.isNotNull())
                .then(self.call("is_in", members.toArray()))
                .otherwise(null));
    }
}
