package io.broadhead.engine.join;

import io.broadhead.engine.sort.OrderWords;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Schema;
import io.broadhead.expr.catalog.Casts;
import io.broadhead.expr.typed.Term;
import io.broadhead.lazy.step.JoinKey;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/// A bound that a probing row sets on a term of the held rows. The two terms have one type.
///
/// @param below whether the held term must lie below the bound, rather than above it
record Inequality(Term held, Term bound, boolean below, boolean strict) {
    static List<Inequality> among(List<Term> conditions, Sides sides) {
        List<Inequality> found = new ArrayList<>();
        for (Term condition : conditions) {
            if (condition instanceof Term.Apply apply
                    && Stream.of("eq", "lt", "le", "gt", "ge").anyMatch(apply::is)) {
                add(
                        apply.function().name(),
                        apply.arguments().getFirst(),
                        apply.arguments().getLast(),
                        false,
                        sides,
                        found);
                add(
                        apply.function().name(),
                        apply.arguments().getLast(),
                        apply.arguments().getFirst(),
                        true,
                        sides,
                        found);
            }
        }
        return found;
    }

    private static void add(
            String operator, Term held, Term bound, boolean mirrored, Sides sides, List<Inequality> found) {
        if (!reads(held, sides.held().table().schema()) || !reads(bound, sides.probe())) {
            return;
        }
        DataType type = JoinKey.of(held, bound).left().type().decoded();
        for (boolean below : List.of(true, false)) {
            if (operator.equals("eq") || (operator.startsWith("l") != mirrored) == below) {
                found.add(new Inequality(
                        as(held, type), as(bound, type), below, operator.endsWith("t") && OrderWords.areExact(type)));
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
