package io.broadhead.expr.catalog;

import io.broadhead.expr.DataType;
import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.scalar.Site;
import io.broadhead.expr.typed.Term;
import java.util.List;
import java.util.Optional;

/// The body of a function that has no operations of its own. Whoever compiles a term supplies its value, as they do a
/// column's. Two calls are equal only if their bodies are.
public interface Supplied extends ScalarFunction.Body {
    boolean canFail();

    /// Text for plans.
    String describe();

    @Override
    default List<Op> emit(Site site) {
        throw new IllegalStateException("a supplied value has no words");
    }

    /// A call of this body, which decides where it is null. The arguments are taken as they are.
    default Term apply(String name, List<Term> arguments, DataType result) {
        TypeRule unchecked = new TypeRule("any arguments", 0, TypeRule.ANY_NUMBER, _ -> Optional.empty());
        return new Term.Apply(
                ScalarFunction.ofWords(name, "A value that is supplied.", unchecked, this)
                        .ownNulls(),
                arguments,
                result);
    }
}
