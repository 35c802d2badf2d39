package io.broadhead.lazy.step;

import io.broadhead.expr.DataType;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.catalog.Casts;
import io.broadhead.expr.catalog.Catalog;
import io.broadhead.expr.typed.Term;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Terms of one type, on a join's left and right rows, that must be the same key and not null.
public record JoinKey(Term left, Term right) {
    /// Brings two terms to one type without rounding. A value that the type cannot hold equals none on the
    /// other side, and becomes null.
    ///
    /// @throws InvalidQueryException if they cannot be compared
    public static JoinKey of(Term left, Term right) {
        DataType type = meeting(left, right);
        return new JoinKey(convert(left, type), convert(right, type));
    }

    private static DataType meeting(Term left, Term right) {
        DataType a = left.type().decoded();
        DataType b = right.type().decoded();
        if (a.equals(b)) {
            return a;
        }
        if (a instanceof DataType.Int x && b instanceof DataType.Int y && x.signed() != y.signed()) {
            return DataType.INT64;
        }
        return Catalog.call("coalesce", left, right).type().decoded();
    }

    private static Term convert(Term term, DataType type) {
        DataType own = term.type().decoded();
        if (own.equals(type)) {
            return term;
        }
        DataType exact = exactPart(own, type);
        Term converted = Casts.explicit(term, exact, false);
        if (own instanceof DataType.Nested && !exact.equals(own)) {
            // A part that became null would match a null, so a value that lost one becomes null as a whole.
            converted = Catalog.call(
                    "case_when",
                    Catalog.call("eq", Casts.explicit(converted, own, false), term),
                    converted,
                    nothing(exact));
        }
        return exact.equals(type) ? converted : Catalog.call("coalesce", converted, nothing(type));
    }

    /// As much of `type` as values of `own` are converted to exactly. Few decimals are exact as floats, so they meet as
    /// they do in `eq`.
    private static DataType exactPart(DataType own, DataType type) {
        if (!own.equals(type)
                && own.decoded() instanceof DataType.Nested from
                && type.decoded() instanceof DataType.Nested to) {
            return to.withChildren(IntStream.range(0, to.children().size())
                    .mapToObj(
                            i -> exactPart(from.children().get(i), to.children().get(i)))
                    .toList());
        }
        boolean rounds = own.decoded() instanceof DataType.Decimal && type instanceof DataType.Floating;
        return rounds || own.equals(DataType.NULL) ? own : type;
    }

    private static Term nothing(DataType type) {
        return new Term.Constant(Scalar.of(type, null));
    }

    public JoinKey swapped() {
        return new JoinKey(right, left);
    }

    public JoinKey map(UnaryOperator<Term> change) {
        return new JoinKey(change.apply(left), change.apply(right));
    }

    Stream<Term> terms() {
        return Stream.of(left, right);
    }

    String describe() {
        return left.describe() + " = " + right.describe();
    }
}
