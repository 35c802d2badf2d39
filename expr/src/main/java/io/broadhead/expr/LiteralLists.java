package io.broadhead.expr;

import io.broadhead.expr.typed.Binder;
import java.util.Arrays;
import java.util.List;

/// The arguments that must be literal lists, because the plan's shape depends on them.
public final class LiteralLists {
    private LiteralLists() {}

    static Expr of(double[] numbers) {
        return Exprs.lit(Scalar.of(
                DataType.list(DataType.FLOAT64), Arrays.stream(numbers).boxed().toList()));
    }

    static Expr of(List<String> strings) {
        return Exprs.lit(Scalar.of(DataType.list(DataType.STRING), strings));
    }

    /// `role` says whose argument it is, as in "the breaks of cut".
    ///
    /// @throws InvalidQueryException unless it is a literal list of numbers with no nulls
    public static List<Double> numbers(Expr argument, String role) {
        return elements(argument, Number.class, role + " must be a literal list of numbers").stream()
                .map(Number::doubleValue)
                .toList();
    }

    /// As [#numbers], for strings.
    public static List<String> strings(Expr argument, String role) {
        return elements(argument, String.class, role + " must be a literal list of strings");
    }

    private static <E> List<E> elements(Expr argument, Class<E> kind, String rule) {
        if (argument instanceof Expr.Typed(Scalar literal)
                && literal.value() instanceof List<?> values
                && values.stream().allMatch(kind::isInstance)) {
            return values.stream().map(kind::cast).toList();
        }
        throw new InvalidQueryException(rule + ", not " + Binder.abbreviated(argument));
    }
}
