package io.broadhead.expr.catalog;

import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.scalar.Site;
import java.util.List;

/// The body of a function that needs more than a row's words, such as a list's elements. The engine
/// computes it on whole vectors, in the class that `engine.nested.VectorBodies` has under its name, and a
/// kernel reads the result as it would a column.
public enum OnVectors implements ScalarFunction.Body {
    NEVER_FAILS,
    MAY_FAIL;

    @Override
    public List<Op> emit(Site site) {
        throw new IllegalStateException("a function on vectors has no words");
    }
}
