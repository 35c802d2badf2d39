package io.broadhead.expr.regex;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// Literal text that every match of a pattern holds, read from the pattern's top level. Whatever is not
/// understood is
/// left out, so an outline may say too little but never too much.
///
/// @param literals in the order in which they occur, none empty
/// @param atStart whether the first literal starts the string
/// @param atEnd whether the last literal ends it
/// @param complete whether the pattern is just these literals joined by `.*`, so that finding them settles the match
///     in a string with no line feed
public record Outline(List<String> literals, boolean atStart, boolean atEnd, boolean complete) {
    private static final Outline NOTHING = new Outline(List.of(), false, false, false);

    /// Flags, quoted text and named classes change how the rest is read, and most escapes have several letters.
    private static final Pattern UNCLEAR = Pattern.compile("\\(\\?(?![:P])|\\[:|\\\\[\\p{Alnum}&&[^dDwWsSbBAzfnrtv]]");

    private static final Pattern TOKEN = Pattern.compile("""
            (?<gap> \\.\\*\\??+ )
            | (?<repeat> [*+?] | \\{\\d++(?:,\\d*+)?\\} )
            | \\\\(?<escaped> \\p{Punct} )
            | (?<plain> [^\\\\.^$|()\\[] )
            | \\[\\^?+\\]?+(?:\\\\.|[^\\]\\\\])*+\\]
            | \\\\?.
            """, Pattern.COMMENTS | Pattern.DOTALL);

    /// The outline of a valid pattern.
    static Outline of(String pattern) {
        if (UNCLEAR.matcher(pattern).find()) {
            return NOTHING;
        }
        List<MatchResult> tokens = TOKEN.matcher(pattern).results().toList();
        List<String> literals = new ArrayList<>();
        StringBuilder run = new StringBuilder();
        boolean atStart = false;
        boolean atEnd = false;
        boolean complete = true;
        int depth = 0;
        for (int i = 0; i < tokens.size(); i++) {
            String token = tokens.get(i).group();
            depth += token.equals("(") ? 1 : token.equals(")") ? -1 : 0;
            if (depth == 0 && token.equals("|")) {
                return NOTHING;
            }
            if (depth == 0 && letter(tokens, i) instanceof String letter) {
                run.append(letter);
                continue;
            }
            boolean opens = i == 0 && token.equals("^") && letter(tokens, 1) != null;
            boolean closes = i == tokens.size() - 1 && token.equals("$") && !run.isEmpty();
            atStart |= opens;
            atEnd |= closes;
            complete &= opens || closes || tokens.get(i).group("gap") != null;
            literals.add(run.toString());
            run.setLength(0);
        }
        literals.add(run.toString());
        literals.removeIf(String::isEmpty);
        return new Outline(List.copyOf(literals), atStart, atEnd, complete);
    }

    /// Whether finding one literal settles the match in any string. A `.*` at either end may match nothing.
    public boolean isOneLiteral() {
        return complete && literals.size() == 1;
    }

    /// The character that a token stands for exactly once, if it does.
    private static @Nullable String letter(List<MatchResult> tokens, int index) {
        if (index >= tokens.size()
                || (index + 1 < tokens.size() && tokens.get(index + 1).group("repeat") != null)) {
            return null;
        }
        MatchResult token = tokens.get(index);
        return token.group("plain") == null ? token.group("escaped") : token.group("plain");
    }
}
