package io.broadhead.property.generate;

import io.broadhead.expr.Expr;

/// A column's name says what may be done with it without leaving the result open.
public final class Names {
    /// Source floats of any value.
    static final String FLOATS = "f";

    /// Source floats whose sums are exact in any order.
    static final String QUARTERS = "q";

    /// Results that may differ in their last bits, which no later expression reads.
    public static final String NEAR = "~";

    /// Anything else. Only these names are ever redefined.
    static final String OTHER = "c";

    private Names() {}

    public static boolean isNear(String name) {
        return name.startsWith(NEAR);
    }

    static boolean sumsExactly(Expr expr) {
        return expr instanceof Expr.Col(String name) && name.startsWith(QUARTERS);
    }

    /// The processor chooses the sign of a NaN that is computed, so only a stored one has a known sign.
    static boolean isStored(Expr expr) {
        return expr instanceof Expr.Col(String name) && (name.startsWith(FLOATS) || name.startsWith(QUARTERS));
    }
}
