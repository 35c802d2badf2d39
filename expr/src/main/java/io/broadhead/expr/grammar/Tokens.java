package io.broadhead.expr.grammar;

import io.broadhead.expr.GrammarException;
import io.broadhead.expr.InvalidQueryException;
import java.util.HexFormat;
import java.util.function.Supplier;

/// Reads grammar text one token at a time: parentheses, bare words and quoted strings.
final class Tokens {
    private final String text;
    private int position;

    Tokens(String text) {
        this.text = text;
    }

    /// Where the next token starts.
    int position() {
        while (position < text.length() && Character.isWhitespace(text.charAt(position))) {
            position++;
        }
        return position;
    }

    boolean at(char c) {
        return position() < text.length() && text.charAt(position) == c;
    }

    void expect(char c) {
        if (!at(c)) {
            throw unexpected("\"" + c + "\"");
        }
        position++;
    }

    void expectEnd() {
        if (position() < text.length()) {
            throw unexpected("the end of the text");
        }
    }

    /// Consumes `(` and `keyword` if they come next.
    boolean opens(String keyword) {
        int start = position();
        if (at('(')) {
            position++;
            if (accepts(keyword)) {
                return true;
            }
        }
        position = start;
        return false;
    }

    /// Consumes `word` if it comes next.
    boolean accepts(String word) {
        int end = endOfWord();
        if (end - position != word.length() || !text.startsWith(word, position)) {
            return false;
        }
        position = end;
        return true;
    }

    String word(String expected) {
        int end = endOfWord();
        if (end == position) {
            throw unexpected(expected);
        }
        String word = text.substring(position, end);
        position = end;
        return word;
    }

    String string(String expected) {
        if (!at('"')) {
            throw unexpected(expected + " in double quotes");
        }
        int start = position++;
        StringBuilder value = new StringBuilder();
        while (position < text.length()) {
            char c = text.charAt(position++);
            if (c == '"') {
                return value.toString();
            }
            value.append(c == '\\' && position < text.length() ? escape() : c);
        }
        throw error(start, "this string is never closed");
    }

    private char escape() {
        int start = position - 1;
        char c = text.charAt(position++);
        if (c == 'u' && position + 4 <= text.length()) {
            String digits = text.substring(position, position + 4);
            if (digits.chars().allMatch(HexFormat::isHexDigit)) {
                position += 4;
                return (char) HexFormat.fromHexDigits(digits);
            }
        }
        return switch (c) {
            case '"', '\\' -> c;
            case 'n' -> '\n';
            case 't' -> '\t';
            case 'r' -> '\r';
            default -> throw error(start, "unknown escape \\" + Quoting.escapeControls(String.valueOf(c)));
        };
    }

    private int endOfWord() {
        int end = position();
        while (end < text.length()
                && !Character.isWhitespace(text.charAt(end))
                && "()\"".indexOf(text.charAt(end)) < 0) {
            end++;
        }
        return end;
    }

    /// Runs a step that may reject what was read, and blames the text at `start` if it does.
    <T> T blaming(int start, Supplier<T> step) {
        try {
            return step.get();
        } catch (InvalidQueryException e) {
            throw error(start, String.valueOf(e.getMessage()));
        }
    }

    GrammarException unexpected(String expected) {
        return error(position(), "expected " + expected);
    }

    GrammarException error(int at, String problem) {
        long line = text.chars().limit(at).filter(c -> c == '\n').count() + 1;
        int column = at - text.lastIndexOf('\n', at - 1);
        String found = at == text.length()
                ? "at the end of the text"
                : "near " + Quoting.quote(text.substring(at, Math.min(text.length(), at + 24)));
        return new GrammarException(problem + " (line " + line + ", column " + column + ", " + found + ")");
    }

    /// Goes back to an earlier [#position].
    void rewind(int earlier) {
        position = earlier;
    }
}
