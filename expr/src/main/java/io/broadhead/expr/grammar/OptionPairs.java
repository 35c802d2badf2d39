package io.broadhead.expr.grammar;

import io.broadhead.expr.FunctionOptions;
import io.broadhead.expr.GrammarException;
import java.math.BigInteger;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/// Reads the `(name value)` pairs that follow a call's arguments.
final class OptionPairs {
    private static final Pattern INTEGER = Pattern.compile("[+-]?\\d{1,19}");

    private final Tokens tokens;

    OptionPairs(Tokens tokens) {
        this.tokens = tokens;
    }

    /// Whether a pair of one of these options comes next. A call of the same name has an expression for its
    /// value.
    boolean at(FunctionOptions options) {
        int start = tokens.position();
        boolean found = options.names().stream().anyMatch(tokens::opens) && !tokens.at('(') && !tokens.at(')');
        tokens.rewind(start);
        return found;
    }

    /// The error for what comes next, if it has the shape of a pair and there are options that it could have meant.
    Optional<GrammarException> misspelled(FunctionOptions options) {
        tokens.expect('(');
        int start = tokens.position();
        String name = tokens.word("a function's name");
        return options.isEmpty() || tokens.at('(') || tokens.at(')')
                ? Optional.empty()
                : Optional.of(tokens.error(start, Suggestions.unknown("option", name, options.names())));
    }

    /// Reads pairs up to the call's closing parenthesis. An option that is not given keeps its default.
    FunctionOptions read(FunctionOptions defaults) {
        FunctionOptions options = defaults;
        Set<String> given = new HashSet<>();
        while (tokens.at('(')) {
            tokens.expect('(');
            int start = tokens.position();
            String name = tokens.word("an option's name");
            if (!given.add(name)) {
                throw tokens.error(start, "the option " + name + " is given twice");
            }
            Object value = value();
            FunctionOptions before = options;
            options = tokens.blaming(start, () -> before.with(name, value));
            tokens.expect(')');
        }
        return options;
    }

    private Object value() {
        if (tokens.at('"')) {
            return tokens.string("a value");
        }
        String word = tokens.word("an option's value");
        if (word.equals("true") || word.equals("false")) {
            return Boolean.valueOf(word);
        }
        if (INTEGER.matcher(word).matches() && new BigInteger(word).bitLength() < Long.SIZE) {
            return Long.valueOf(word);
        }
        return Literals.FLOAT.matcher(word).matches() ? Double.valueOf(Literals.inJavaSpelling(word)) : word;
    }
}
