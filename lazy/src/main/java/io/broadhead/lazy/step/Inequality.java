package io.broadhead.lazy.step;

import io.broadhead.expr.DataType;
import io.broadhead.expr.Schema;
import io.broadhead.expr.catalog.Casts;
import io.broadhead.expr.typed.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/// A bound that a probing row sets on a term of the held rows. The two terms have one type.
///
/// @param below whether the held term must lie below the bound, rather than above it
public record Inequality(Term held, Term bound, boolean below, boolean strict) {
    /// The bounds that a join's conditions set, given the columns of its two sides. An equality sets two.
    public static List<Inequality> among(List<Term> conditions, Schema held, Schema probing) {
        List<Inequality> found = new ArrayList<>();
        for (Term condition : conditions) {
            if (condition instanceof Term.Apply apply
                    && Stream.of("eq", "lt", "le", "gt", "ge").anyMatch(apply::is)) {
                for (boolean mirrored : List.of(false, true)) {
                    List<Term> terms = mirrored ? apply.arguments().reversed() : apply.arguments();
                    if (reads(terms.getFirst(), held) && reads(terms.getLast(), probing)) {
                        add(apply.function().name(), terms.getFirst(), terms.getLast(), mirrored, found);
                    }
                }
            }
        }
        return found;
    }

    private static void add(String operator, Term held, Term bound, boolean mirrored, List<Inequality> found) {
        DataType type = JoinKey.of(held, bound).left().type().decoded();
        for (boolean below : List.of(true, false)) {
            if (operator.equals("eq") || (operator.startsWith("l") != mirrored) == below) {
                found.add(new Inequality(as(held, type), as(bound, type), below, operator.endsWith("t")));
            }
        }
    }

    private static boolean reads(Term term, Schema side) {
        return !term.columns().isEmpty() && term.columns().stream().allMatch(side::contains);
    }

    private static Term as(Term term, DataType type) {
        return term.type().decoded().equals(type) ? term : Casts.explicit(term, type, true);
    }
}
