package io.broadhead.expr;

/// Changes the name of an expression's result, or of each of its results if it holds a [ColumnSelector].
public final class NameOps {
    private final Expr expr;

    NameOps(Expr expr) {
        this.expr = expr;
    }

    public Expr prefix(String prefix) {
        return expr.alias(prefix + expr.outputName());
    }

    public Expr suffix(String suffix) {
        return expr.alias(expr.outputName() + suffix);
    }
}
