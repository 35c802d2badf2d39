package io.broadhead.lazy.step;

import io.broadhead.expr.Schema;
import io.broadhead.expr.catalog.ElementWork;

/// Work that needs all of a list's elements together. It is a query on a table of the elements of a batch of lists.
///
/// The table has the columns that an [ElementTerm] reads, and then the i32 number of each element's list, which
/// ascends. The result has that number and a value.
///
/// @param reduces whether the result has just one row for each number below [#MOST_LISTS], rather than any number of
///     rows in the order of their lists
/// @param describe what the user wrote
public record ElementPlan(Schema input, Step plan, boolean reduces, String describe) implements ElementWork {
    public static final int MOST_LISTS = 2048;

    @Override
    public boolean canFail() {
        return true;
    }
}
