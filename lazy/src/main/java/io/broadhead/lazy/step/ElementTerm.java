package io.broadhead.lazy.step;

import io.broadhead.expr.Schema;
import io.broadhead.expr.catalog.ElementWork;
import io.broadhead.expr.typed.Term;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Work that takes each element of a list on its own, and so runs once over those of many lists.
///
/// @param input the element, and then a column for each further argument
/// @param keep a Boolean with no nulls that says which elements give a value, or null if all do
public record ElementTerm(
        Schema input, Term value, @Nullable Term keep) implements ElementWork {
    public List<Term> terms() {
        return keep == null ? List.of(value) : List.of(value, keep);
    }

    @Override
    public boolean canFail() {
        return terms().stream().anyMatch(Term::canFail);
    }

    @Override
    public String describe() {
        return value.describe() + (keep == null ? "" : " where " + keep.describe());
    }
}
