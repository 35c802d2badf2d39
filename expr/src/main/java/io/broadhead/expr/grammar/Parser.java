package io.broadhead.expr.grammar;

import io.broadhead.expr.Aggregation;
import io.broadhead.expr.CastOptions;
import io.broadhead.expr.ColumnLiteral;
import io.broadhead.expr.Compound;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Expr;
import io.broadhead.expr.Exprs;
import io.broadhead.expr.FunctionOptions;
import io.broadhead.expr.GrammarException;
import io.broadhead.expr.ListedColumn;
import io.broadhead.expr.RowFolds;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.WindowFunction;
import io.broadhead.expr.catalog.Catalog;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/// Turns grammar text into expressions and queries. Every error gives its line and column.
public final class Parser {
    private final Tokens tokens;
    private final Literals literals;
    private final OptionPairs pairs;
    private int depth;

    private Parser(String text) {
        tokens = new Tokens(text);
        literals = new Literals(tokens);
        pairs = new OptionPairs(tokens);
    }

    public static Expr expression(String text) {
        Parser parser = new Parser(text);
        Expr expr = parser.expr();
        parser.tokens.expectEnd();
        return expr;
    }

    public static Query query(String text) {
        Parser parser = new Parser(text);
        Query query = parser.query();
        parser.tokens.expectEnd();
        return query;
    }

    private Query query() {
        if (!tokens.opens("query")) {
            throw tokens.unexpected("(query");
        }
        Expr filter = tokens.opens("filter") ? closing(expr()) : null;
        Query.Grouping grouping = tokens.opens("group_by")
                ? closing(new Query.Grouping(literals.count("a key count"), tokens.string("a name"), expr()))
                : null;
        boolean aggregates = tokens.opens("aggregate");
        if (!aggregates && (grouping != null || !tokens.opens("project"))) {
            throw tokens.unexpected(grouping == null ? "(project or (aggregate" : "(aggregate after group_by");
        }
        List<Expr> outputs = new ArrayList<>();
        do {
            outputs.add(aggregates ? aggregate() : projection());
        } while (tokens.at('('));
        tokens.expect(')');
        return closing(new Query(filter, grouping, aggregates, outputs));
    }

    private Expr projection() {
        if (!tokens.opens("as")) {
            throw tokens.unexpected("(as");
        }
        return closing(aliased());
    }

    private Expr aggregate() {
        tokens.expect('(');
        int start = tokens.position();
        String symbol = tokens.word("an aggregate");
        Aggregation function = Aggregation.ofSymbol(symbol)
                .orElseThrow(() -> tokens.error(
                        start,
                        Suggestions.unknown(
                                "aggregate",
                                symbol,
                                Arrays.stream(Aggregation.values())
                                        .map(Aggregation::symbol)
                                        .toList())));
        String name = tokens.string("a name");
        boolean countsRows = function == Aggregation.COUNT && tokens.at(')');
        if (!countsRows && !tokens.at('(')) {
            throw tokens.unexpected("\"(\"");
        }
        return closing((countsRows ? Exprs.len() : call(function.symbol(), start)).alias(name));
    }

    private Expr expr() {
        int start = tokens.position();
        tokens.expect('(');
        if (++depth > Compound.MAX_DEPTH + 1) {
            throw tokens.error(start, "an expression may nest " + Compound.MAX_DEPTH + " deep");
        }
        start = tokens.position();
        String head = tokens.word("a function's name");
        Expr expr = form(head, start);
        depth--;
        return closing(expr);
    }

    private Expr form(String head, int start) {
        return switch (head) {
            case "col" -> Exprs.col(tokens.string("a column's name"));
            case "columns" -> new SelectorForms(tokens, literals).read(this::expr);
            case "int" -> tokens.blaming(tokens.position(), () -> Exprs.lit(literals.integer()));
            case "float" -> Exprs.lit(literals.number());
            case "null" -> Exprs.lit(tokens.at(')') ? null : Scalar.of(literals.type(), null));
            case "lit" -> Exprs.lit(literals.value(literals.type()));
            case "series" -> Exprs.lit(series());
            case "as" -> aliased();
            case "list_eval", "list_agg" -> {
                Expr lists = expr();
                Compound.PerElement each = new Compound.PerElement(expr(), head.equals("list_agg"));
                yield tokens.blaming(start, () -> each.of(lists));
            }
            case "reduce", "cum_reduce" -> fold(head.equals("cum_reduce"), start);
            case "name_keep" -> expr().name().keep();
            case "name_to_lowercase" -> expr().name().toLowercase();
            case "name_to_uppercase" -> expr().name().toUppercase();
            case "name_map" ->
                throw tokens.error(
                        start, "name_map holds a Java function, which text cannot; alias each column instead");
            case "cast" -> expr().cast(literals.type(), castOptions());
            case "try_cast" -> expr().tryCast(literals.type(), castOptions());
            default -> {
                DataType type = literals.typeOfLiteral(head);
                yield type == null ? call(head, start) : Exprs.lit(literals.value(type));
            }
        };
    }

    private Expr fold(boolean cumulative, int start) {
        List<Expr> arguments = new ArrayList<>();
        while (tokens.at('(')) {
            arguments.add(expr());
        }
        return tokens.blaming(start, () -> RowFolds.of(arguments, cumulative));
    }

    private CastOptions castOptions() {
        return CastOptions.of(pairs.read(CastOptions.defaults().pairs()));
    }

    private Expr aliased() {
        String name = tokens.string("a name");
        return expr().alias(name);
    }

    private Expr call(String name, int start) {
        Optional<WindowFunction> window = WindowFunction.ofSymbol(name);
        if (window.isPresent()) {
            return applied(window.get().defaults(), options -> new Compound.Window(window.get(), options), start);
        }
        Optional<Aggregation> aggregate = Aggregation.ofSymbol(name);
        if (aggregate.isPresent()) {
            return applied(
                    aggregate.get().defaults(), options -> new Compound.Aggregate(aggregate.get(), options), start);
        }
        return applied(
                tokens.blaming(start, () -> Catalog.named(name).defaults()),
                options -> new Compound.Call(name, options),
                start);
    }

    /// Reads a call's arguments and then its options.
    private Expr applied(FunctionOptions defaults, Function<FunctionOptions, Compound.Head> head, int start) {
        List<Expr> arguments = new ArrayList<>();
        while ((tokens.at('(') || tokens.at('"')) && !pairs.at(defaults)) {
            arguments.add(tokens.at('"') ? Exprs.lit(literals.value(DataType.STRING)) : argument(defaults));
        }
        FunctionOptions options = pairs.read(defaults);
        if (!tokens.at(')')) {
            throw tokens.unexpected("an expression or \")\"");
        }
        return tokens.blaming(start, () -> new Compound(head.apply(options), arguments));
    }

    /// Reads an expression, or reports what looks like a pair and names no function as an unknown option.
    private Expr argument(FunctionOptions options) {
        int start = tokens.position();
        try {
            return expr();
        } catch (GrammarException e) {
            tokens.rewind(start);
            throw String.valueOf(e.getMessage()).startsWith("no function")
                    ? pairs.misspelled(options).orElse(e)
                    : e;
        }
    }

    private ColumnLiteral series() {
        String name = tokens.string("a name");
        DataType type = literals.type();
        List<Scalar> values = new ArrayList<>();
        while (!tokens.at(')')) {
            values.add(tokens.accepts("null") ? Scalar.of(type, null) : literals.value(type));
        }
        return new ListedColumn(name, type, values);
    }

    private <T> T closing(T parsed) {
        tokens.expect(')');
        return parsed;
    }
}
