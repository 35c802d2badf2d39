package io.broadhead.expr;

import io.broadhead.expr.scalar.Lowering;
import io.broadhead.expr.scalar.Value;
import io.broadhead.expr.typed.Binder;
import io.broadhead.expr.typed.Term;
import java.util.List;

/// Types and evaluates expressions with no engine. A column is named after its type: `(col "u8")`.
public final class Evaluation {
    private static final Binder.Scope SCOPE = new Binder.Scope() {
        @Override
        public Term column(String name) {
            return new Term.Column(name, type(name));
        }

        @Override
        public Term data(ColumnLiteral column) {
            return new Term.Column(column.name(), column.dtype());
        }

        @Override
        public Term aggregate(Compound.Aggregate head, List<Expr> arguments) {
            throw new AssertionError("no aggregate was expected");
        }
    };

    private Evaluation() {}

    public static DataType type(String text) {
        return ((Expr.Typed) Expr.parse("(null " + text + ")")).value().dtype();
    }

    public static Term bind(Expr expr) {
        return Binder.bind(expr, SCOPE);
    }

    public static Term bind(String text) {
        return bind(Expr.parse(text));
    }

    /// The value of a constant expression as a typed literal, or `error: ` and the cause.
    public static String evaluate(Expr expr) {
        Term term = bind(expr);
        return show(Lowering.forAnyRow(term), term.type());
    }

    public static String evaluate(String text) {
        return evaluate(Expr.parse(text));
    }

    public static String show(Value value, DataType type) {
        return value.failed().isTrue()
                ? "error: " + value.cause()
                : Exprs.lit(value.known(type).orElseThrow()).toSExpr();
    }
}
