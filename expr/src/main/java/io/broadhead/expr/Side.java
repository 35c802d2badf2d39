package io.broadhead.expr;

/// Where `searchSorted` puts a value among its equals.
public enum Side {
    /// Before them.
    LEFT,
    /// After them.
    RIGHT;

    /// Counts the values that a literal goes after.
    Expr positionOf(Expr literal, Expr values) {
        if (literal instanceof Expr.Col
                || literal instanceof Expr.Data
                || literal instanceof Compound
                || literal instanceof ColumnSelector) {
            throw new InvalidQueryException("an expression's searchSorted takes a literal, not " + literal
                    + "; use Series.searchSorted or an as-of join");
        }
        return values.filter(
                        this == LEFT
                                ? before(values, literal)
                                : before(literal, values).not())
                .len();
    }

    /// Whether one value sorts before another, with NaN and then null last. Only NaN differs from itself.
    private static Expr before(Expr a, Expr b) {
        return a.lt(b).or(a.eq(a).and(b.ne(b))).fillNull(false).or(a.isNotNull().and(b.isNull()));
    }
}
