package io.broadhead.expr;

import java.util.List;
import java.util.function.UnaryOperator;

/// Changes the name of an expression's result, or of each of its results if it holds a [ColumnSelector].
public final class NameOps {
    private final Expr expr;

    NameOps(Expr expr) {
        this.expr = expr;
    }

    /// Puts text before the name.
    public Expr prefix(String prefix) {
        return expr.alias(prefix + expr.outputName());
    }

    /// Puts text after the name.
    public Expr suffix(String suffix) {
        return expr.alias(expr.outputName() + suffix);
    }

    /// The name of the first column that the expression reads, whatever aliases came since.
    public Expr keep() {
        return renamed(Naming.Rule.KEEP);
    }

    /// The name in lower case, by the rules of no particular language.
    public Expr toLowercase() {
        return renamed(Naming.Rule.TO_LOWERCASE);
    }

    /// The name in upper case, by the rules of no particular language.
    public Expr toUppercase() {
        return renamed(Naming.Rule.TO_UPPERCASE);
    }

    /// What a function makes of the name, as in `all().name().map(name -> name.replace(' ', '_'))`. With a selector
    /// the expression holds the function, so [Expr#toSExpr] refuses it.
    public Expr map(UnaryOperator<String> mapping) {
        return renamed(new Naming.Mapped(mapping));
    }

    private Expr renamed(Naming naming) {
        return RowFolds.holdsSelector(expr)
                ? new Compound(new Compound.Rename(naming), List.of(expr))
                : expr.alias(naming.nameOf(expr));
    }
}
