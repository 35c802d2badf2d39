package io.broadhead.expr.catalog;

import io.broadhead.expr.DataType;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.typed.Term;

/// The body of `list_eval` and `list_agg`: what is computed from the elements of each list. Like a function
/// [OnVectors], it runs before the kernel that reads it.
///
/// The arguments are the list, and then the values of its row that the work reads. It is null only where the list
/// is.
public interface ElementWork extends Supplied {
    /// The type of a list's elements, or of a map's entries.
    ///
    /// @throws InvalidQueryException for any other term
    static DataType elementOf(Term list, String function) {
        return ListRules.element(list.type())
                .orElseThrow(() -> new InvalidQueryException(function + " takes a list, not " + list.type()));
    }

    /// The type of lists with one `element` for each that `list` has, which is fixed if that is.
    static DataType oneForEach(Term list, DataType element) {
        return ListRules.alike(list.type(), element);
    }
}
