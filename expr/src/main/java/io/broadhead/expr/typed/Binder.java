package io.broadhead.expr.typed;

import io.broadhead.expr.CastOptions;
import io.broadhead.expr.ColumnLiteral;
import io.broadhead.expr.ColumnSelector;
import io.broadhead.expr.Compound;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Expr;
import io.broadhead.expr.FunctionOptions;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.catalog.Casts;
import io.broadhead.expr.catalog.Catalog;
import io.broadhead.expr.catalog.ScalarFunction;
import io.broadhead.expr.grammar.Printer;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Type-checks an expression, giving a [Term].
public final class Binder {
    private static final int MOST_QUOTED = 200;

    /// What an expression's leaves mean where it stands.
    public interface Scope {
        Term column(String name);

        Term data(ColumnLiteral column);

        /// An aggregate of `arguments`, of which `len()` has none.
        Term aggregate(Compound.Aggregate head, List<Expr> arguments);

        /// A function that reads other rows, whose head is `head`.
        default Term window(Compound call, Compound.Window head) {
            throw new InvalidQueryException(abbreviated(call) + " reads other rows, and there are none here");
        }

        /// An expression of the elements of the first argument.
        default Term perElement(Compound.PerElement head, List<Term> arguments) {
            throw new InvalidQueryException(head.symbol() + " cannot stand outside a plan");
        }
    }

    private final Scope scope;

    private Binder(Scope scope) {
        this.scope = scope;
    }

    /// The typed form of an expression.
    ///
    /// @throws InvalidQueryException naming the unknown column, or the types that do not fit
    public static Term bind(Expr expr, Scope scope) {
        return new Binder(scope).operand(expr).term();
    }

    private Operand operand(Expr expr) {
        return switch (expr) {
            case Expr.Col(String name) -> typed(scope.column(name));
            case Expr.Typed(Scalar value) -> typed(new Term.Constant(value));
            case Expr.WholeNumber(BigInteger value) ->
                untyped(value.bitLength() < 64 ? DataType.INT64 : DataType.UINT64, value);
            case Expr.RealNumber(double value) -> untyped(DataType.FLOAT64, value);
            case ColumnSelector selector ->
                throw new InvalidQueryException(
                        "one column is needed here, and " + selector + " may select any number");
            case Expr.Null() -> untyped(DataType.BOOLEAN, null);
            case Expr.Data(ColumnLiteral column) ->
                typed(
                        column.length() == 1
                                ? new Term.Constant(Scalar.of(column.dtype(), column.get(0)))
                                : scope.data(column));
            case Compound compound -> compound(compound);
        };
    }

    private Operand compound(Compound compound) {
        List<Expr> arguments = compound.arguments();
        return switch (compound.head()) {
            case Compound.Alias _, Compound.Rename _ -> operand(arguments.getFirst());
            case Compound.Fold _ ->
                throw new InvalidQueryException(
                        "no selector can be used here, and " + abbreviated(compound) + " has one");
            case Compound.Aggregate head -> typed(scope.aggregate(head, arguments));
            case Compound.PerElement head ->
                typed(scope.perElement(
                        head,
                        arguments.stream()
                                .map(argument -> operand(argument).term())
                                .toList()));
            case Compound.Window head -> typed(scope.window(compound, head));
            case Compound.Cast(DataType to, boolean strict, CastOptions losses) -> {
                Term source = operand(arguments.getFirst()).term();
                yield typed(quoting(compound, () -> Casts.explicit(source, to, strict, losses)));
            }
            case Compound.Call(String name, FunctionOptions options) -> {
                List<Operand> operands = new ArrayList<>();
                for (Expr argument : arguments) {
                    operands.add(operand(argument));
                }
                if (Catalog.named(name).syntax() == ScalarFunction.Syntax.FIELDS) {
                    arguments.forEach(field ->
                            operands.add(typed(new Term.Constant(Scalar.of(DataType.STRING, field.outputName())))));
                }
                options.scalars().forEach(value -> operands.add(typed(new Term.Constant(value))));
                yield typed(quoting(compound, () -> Catalog.named(name).apply(operands)));
            }
        };
    }

    private static Term quoting(Expr expr, Supplier<Term> check) {
        try {
            return check.get();
        } catch (InvalidQueryException e) {
            throw new InvalidQueryException(e.getMessage() + ", in " + abbreviated(expr), e);
        }
    }

    /// An expression's text, cut short for a message.
    public static String abbreviated(Expr expr) {
        String text = Printer.show(expr, MOST_QUOTED);
        return text.length() > MOST_QUOTED ? text.substring(0, MOST_QUOTED) + " ..." : text;
    }

    private static Operand typed(Term term) {
        return new Operand(term, false);
    }

    private static Operand untyped(DataType alone, @Nullable Object value) {
        return new Operand(new Term.Constant(Scalar.of(alone, value)), true);
    }
}
