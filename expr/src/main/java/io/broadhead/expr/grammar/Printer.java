package io.broadhead.expr.grammar;

import io.broadhead.expr.Aggregation;
import io.broadhead.expr.ColumnLiteral;
import io.broadhead.expr.ColumnSelector;
import io.broadhead.expr.Compound;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Expr;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.Naming;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.WindowFunction;
import io.broadhead.expr.catalog.Catalog;
import io.broadhead.expr.catalog.ScalarFunction;
import io.broadhead.expr.typed.Binder;
import java.math.BigInteger;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.stream.Collectors;

/// Writes canonical text: single spaces, canonical names and shortest floats, with nothing folded or reordered.
public final class Printer {
    private final StringBuilder text = new StringBuilder();

    private final int most;

    private boolean holdsJava;

    private Printer(Expr expr, int most) {
        this.most = most;
        append(expr);
    }

    /// Text that parses back.
    ///
    /// @throws InvalidQueryException if the expression holds a Java function
    public static String print(Expr expr) {
        Printer printer = new Printer(expr, Integer.MAX_VALUE);
        if (printer.holdsJava) {
            throw new InvalidQueryException(
                    Binder.abbreviated(expr)
                            + " holds the Java function that name().map was given, which text cannot; alias each column instead");
        }
        return printer.text.toString();
    }

    /// Text for people, of which only the first `most` characters need be right, since it is to be cut there.
    public static String show(Expr expr, int most) {
        return new Printer(expr, most).text.toString();
    }

    public static String print(Query query) {
        StringJoiner text = new StringJoiner(" ", "(query ", ")");
        if (query.filter() instanceof Expr filter) {
            text.add("(filter " + print(filter) + ")");
        }
        if (query.grouping() instanceof Query.Grouping(int count, String name, Expr key)) {
            text.add("(group_by " + count + " " + Quoting.quote(name) + " " + print(key) + ")");
        }
        text.add(query.outputs().stream()
                .map(output -> query.aggregates() ? aggregate(output) : print(output))
                .collect(Collectors.joining(" ", query.aggregates() ? "(aggregate " : "(project ", ")")));
        return text.toString();
    }

    private static String aggregate(Expr output) {
        Compound call = (Compound) output.unaliased();
        String name = Quoting.quote(output.outputName());
        return call.arguments().isEmpty()
                ? "(count " + name + ")"
                : print(call).replaceFirst(" ", Matcher.quoteReplacement(" " + name + " "));
    }

    /// A value as it stands inside a literal, which is also how messages show it.
    public static String value(Scalar value) {
        if (value.dtype().decoded() instanceof DataType.Nested && !value.isNull()) {
            return value.parts().stream().map(Printer::value).collect(Collectors.joining(" ", "(", ")"));
        }
        return value.value() instanceof String string ? Quoting.quote(string) : value.toString();
    }

    private void append(Expr expr) {
        text.append('(');
        switch (expr) {
            case Expr.Col(String name) -> text.append("col ").append(Quoting.quote(name));
            case Expr.WholeNumber(BigInteger value) -> text.append("int ").append(value);
            case Expr.RealNumber(double value) -> text.append("float ").append(Quoting.number(value));
            case ColumnSelector selector -> text.append(SelectorForms.print(selector));
            case Expr.Null() -> text.append("null");
            case Expr.Typed(Scalar value) -> literal(value);
            case Expr.Data(ColumnLiteral column) -> series(column);
            case Compound compound -> compound(compound);
        }
        text.append(')');
    }

    private void literal(Scalar value) {
        String type = value.dtype().toString();
        if (value.isNull()) {
            text.append("null ").append(type);
        } else if (!TypeReader.headsLiteral(value.dtype())) {
            text.append("lit ").append(type).append(' ').append(value(value));
        } else {
            String head = type.startsWith("(") ? type.substring(1, type.length() - 1) : type;
            text.append(head).append(' ').append(value(value));
        }
    }

    private void series(ColumnLiteral column) {
        text.append("series ").append(Quoting.quote(column.name())).append(' ').append(column.dtype());
        for (long row = 0; row < column.length() && text.length() <= most; row++) {
            text.append(' ').append(value(Scalar.of(column.dtype(), column.get(row))));
        }
    }

    private void compound(Compound compound) {
        holdsJava |= compound.head() instanceof Compound.Rename(Naming.Mapped _);
        text.append(
                switch (compound.head()) {
                    case Compound.Call(String function, var _) -> function;
                    case Compound.Cast(var _, boolean strict, var _) -> strict ? "cast" : "try_cast";
                    case Compound.Aggregate(Aggregation function, var _) -> function.symbol();
                    case Compound.Window(WindowFunction function, var _) -> function.symbol();
                    case Compound.Fold fold -> fold.symbol();
                    case Compound.Rename(Naming naming) -> naming.symbol();
                    case Compound.PerElement each -> each.symbol();
                    case Compound.Alias(String name) -> "as " + Quoting.quote(name);
                });
        boolean takesPattern = compound.head() instanceof Compound.Call(String function, var _)
                && Catalog.named(function).syntax() == ScalarFunction.Syntax.PATTERN;
        List<Expr> arguments = compound.head() instanceof Compound.PerElement each
                ? List.of(compound.arguments().getFirst(), each.body())
                : compound.arguments();
        for (int i = 0; i < arguments.size() && text.length() <= most; i++) {
            text.append(' ');
            if (takesPattern
                    && i == 1
                    && arguments.get(i) instanceof Expr.Typed(Scalar pattern)
                    && pattern.dtype().equals(DataType.STRING)
                    && !pattern.isNull()) {
                text.append(value(pattern));
            } else {
                append(arguments.get(i));
            }
        }
        if (compound.head() instanceof Compound.Cast(DataType to, var _, var _)) {
            text.append(' ').append(to);
        }
        text.append(compound.head().options());
    }
}
