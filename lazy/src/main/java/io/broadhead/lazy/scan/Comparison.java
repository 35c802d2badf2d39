package io.broadhead.lazy.scan;

import io.broadhead.expr.Scalar;
import io.broadhead.expr.typed.Term;
import java.util.Map;
import java.util.Optional;

/// A comparison of a term with a constant that is not null, written with the constant on the right.
///
/// @param operator `eq`, `ne`, `lt`, `le`, `gt` or `ge`
public record Comparison(Term subject, String operator, Scalar constant) {
    private static final Map<String, String> MIRRORED =
            Map.of("eq", "eq", "ne", "ne", "lt", "gt", "le", "ge", "gt", "lt", "ge", "le");

    public static Optional<Comparison> of(Term term) {
        if (!(term instanceof Term.Apply apply)) {
            return Optional.empty();
        }
        String operator = apply.is("str_eq") ? "eq" : apply.function().name();
        String mirrored = MIRRORED.get(operator);
        Term left = apply.arguments().getFirst();
        Term right = apply.arguments().getLast();
        if (mirrored != null && right instanceof Term.Constant(Scalar value) && !value.isNull()) {
            return Optional.of(new Comparison(left, operator, value));
        }
        if (mirrored != null && left instanceof Term.Constant(Scalar value) && !value.isNull()) {
            return Optional.of(new Comparison(right, mirrored, value));
        }
        return Optional.empty();
    }
}
