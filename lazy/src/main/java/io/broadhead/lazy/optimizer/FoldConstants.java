package io.broadhead.lazy.optimizer;

import io.broadhead.expr.ComputeException;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.catalog.StructFunctions;
import io.broadhead.expr.scalar.Lowering;
import io.broadhead.expr.typed.Term;
import io.broadhead.lazy.step.Step;

/// Replaces a term whose value is the same on every row by that value. One that would raise is left to do so if a row
/// ever reaches it. A field of a struct that is built on the spot becomes the term that it is built from.
public final class FoldConstants {
    private FoldConstants() {}

    static Step apply(Step step) {
        return step.mapTerms(FoldConstants::fold);
    }

    public static Term fold(Term term) {
        return term.rewrite(node -> node instanceof Term.Apply apply && mayBeConstant(apply)
                ? evaluate(apply)
                : StructFunctions.fold(node));
    }

    private static boolean mayBeConstant(Term.Apply term) {
        return term.arguments().stream().allMatch(Term.Constant.class::isInstance)
                || term.arguments().stream()
                        .anyMatch(argument -> argument instanceof Term.Constant(Scalar value)
                                && (value.isNull() || value.value() instanceof Boolean));
    }

    private static Term evaluate(Term term) {
        try {
            return Lowering.forAnyRow(term)
                    .known(term.type())
                    .<Term>map(Term.Constant::new)
                    .orElse(term);
        } catch (ComputeException _) {
            // A column holds timestamps too distant for a Scalar.
            return term;
        }
    }
}
