package io.broadhead.expr.grammar;

import io.broadhead.expr.ColumnSelector;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// The text of a selector between `(columns` and `)`.
final class SelectorForms {
    private final Tokens tokens;
    private final Literals literals;

    SelectorForms(Tokens tokens, Literals literals) {
        this.tokens = tokens;
        this.literals = literals;
    }

    static String print(ColumnSelector selector) {
        Stream<?> parts = switch (selector.rule()) {
            case ColumnSelector.Listed(List<String> names) -> names.stream().map(Quoting::quote);
            case ColumnSelector.Matching(String regex) -> Stream.of("matching", Quoting.quote(regex));
            case ColumnSelector.OfTypes(List<DataType> types) -> Stream.concat(Stream.of("of"), types.stream());
            case ColumnSelector.Family family -> Stream.of(word(family));
            case ColumnSelector.Combined(var operation, var left, var right) -> Stream.of(word(operation), left, right);
        };
        return parts.map(part -> " " + part).collect(Collectors.joining("", "columns", ""));
    }

    /// @param operand reads a whole expression
    ColumnSelector read(Supplier<Expr> operand) {
        return new ColumnSelector(rule(operand));
    }

    private ColumnSelector.Rule rule(Supplier<Expr> operand) {
        if (tokens.at('"') || tokens.at(')')) {
            return new ColumnSelector.Listed(untilClosed(() -> tokens.string("a column's name")));
        }
        if (tokens.accepts("matching")) {
            return tokens.blaming(tokens.position(), () -> new ColumnSelector.Matching(tokens.string("a pattern")));
        }
        if (tokens.accepts("of")) {
            return new ColumnSelector.OfTypes(untilClosed(literals::type));
        }
        for (ColumnSelector.Family family : ColumnSelector.Family.values()) {
            if (tokens.accepts(word(family))) {
                return family;
            }
        }
        for (ColumnSelector.SetOperation operation : ColumnSelector.SetOperation.values()) {
            if (tokens.accepts(word(operation))) {
                return new ColumnSelector.Combined(operation, selector(operand), selector(operand));
            }
        }
        throw tokens.unexpected(
                "names, matching, of, a family of types such as numeric, or a set operation such as union");
    }

    private ColumnSelector selector(Supplier<Expr> operand) {
        int start = tokens.position();
        if (operand.get() instanceof ColumnSelector selector) {
            return selector;
        }
        throw tokens.error(start, "expected (columns");
    }

    private <T> List<T> untilClosed(Supplier<T> item) {
        List<T> items = new ArrayList<>();
        while (!tokens.at(')')) {
            items.add(item.get());
        }
        return items;
    }

    private static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }
}
