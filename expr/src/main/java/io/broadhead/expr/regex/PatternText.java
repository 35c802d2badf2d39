package io.broadhead.expr.regex;

import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.grammar.Quoting;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// A position in a pattern, and the reading of its escapes and character classes.
final class PatternText {
    private static final String CONTROL_NAMES = "afnrtv";
    private static final String CONTROLS = "\7\f\n\r\t\13";

    private final String pattern;
    private final boolean bytes;
    private int at;

    PatternText(String pattern, boolean bytes) {
        this.pattern = pattern;
        this.bytes = bytes;
    }

    InvalidQueryException error(String problem) {
        return new InvalidQueryException(Quoting.quote(pattern) + " is not a regular expression: " + problem);
    }

    boolean atEnd() {
        return at == pattern.length();
    }

    boolean sees(String text) {
        return pattern.startsWith(text, at);
    }

    boolean skip(String text) {
        boolean there = sees(text);
        at += there ? text.length() : 0;
        return there;
    }

    /// Skips what matches here, if anything does.
    @Nullable
    MatchResult skip(Pattern token) {
        Matcher matcher = token.matcher(pattern).region(at, pattern.length());
        if (!matcher.lookingAt()) {
            return null;
        }
        at = matcher.end();
        return matcher;
    }

    int next() {
        int point = pattern.codePointAt(at);
        at += Character.charCount(point);
        return point;
    }

    /// The text up to `close`, which is skipped too.
    String until(String close) {
        int end = pattern.indexOf(close, at);
        if (end < 0) {
            throw error("missing closing " + close);
        }
        String text = pattern.substring(at, end);
        at = end + close.length();
        return text;
    }

    CharSet cased(CharSet set, boolean ignoreCase) {
        return ignoreCase ? CaseOrbits.closure(set, bytes) : set;
    }

    /// Reads a character, an escape or a class in brackets.
    CharSet set(boolean ignoreCase) {
        if (skip("[")) {
            return bracketed(ignoreCase);
        }
        return named(ignoreCase) instanceof CharSet set ? set : cased(CharSet.of(character()), ignoreCase);
    }

    private CharSet bracketed(boolean ignoreCase) {
        boolean negated = skip("^");
        CharSet set = CharSet.NONE;
        do {
            if (atEnd()) {
                throw error("missing closing ]");
            }
            set = set.union(member(ignoreCase));
        } while (!skip("]"));
        return negated ? set.complement() : set;
    }

    private CharSet member(boolean ignoreCase) {
        if (pattern.indexOf(":]", at + 2) >= 0 && skip("[:")) {
            boolean negated = skip("^");
            String name = until(":]");
            return signed(NamedSets.posix(name), name, negated, ignoreCase);
        }
        if (named(ignoreCase) instanceof CharSet set) {
            return set;
        }
        int first = character();
        int last = at + 1 < pattern.length() && !sees("-]") && skip("-") ? character() : first;
        if (last < first) {
            throw error("the range " + Character.toString(first) + "-" + Character.toString(last) + " runs backwards");
        }
        return cased(CharSet.range(first, last), ignoreCase);
    }

    /// Reads a class such as `\d` or `\P{Greek}`, if one is here.
    private @Nullable CharSet named(boolean ignoreCase) {
        if (!sees("\\") || at + 1 == pattern.length()) {
            return null;
        }
        char letter = pattern.charAt(at + 1);
        boolean negated = Character.isUpperCase(letter);
        if (NamedSets.perl(Character.toLowerCase(letter)) instanceof CharSet set) {
            at += 2;
            return signed(set, "", negated, ignoreCase);
        }
        if (!skip("\\p") && !skip("\\P")) {
            return null;
        }
        negated ^= sees("{^");
        String name = skip("{^") || skip("{") ? until("}") : atEnd() ? "" : Character.toString(next());
        return signed(NamedSets.unicode(name), name, negated, ignoreCase);
    }

    private CharSet signed(@Nullable CharSet set, String name, boolean negated, boolean ignoreCase) {
        if (set == null) {
            throw error("no class of characters is named " + Quoting.quote(name));
        }
        return negated ? cased(set, ignoreCase).complement() : cased(set, ignoreCase);
    }

    private int character() {
        if (!skip("\\")) {
            return next();
        }
        if (atEnd()) {
            throw error("it ends in a backslash");
        }
        if (skip(Escapes.NUMBER) instanceof MatchResult number) {
            String digits = number.group().replaceAll("[x{}]", "");
            int point = Integer.parseInt(digits, number.group().startsWith("x") ? 16 : 8);
            if (point >= CharSet.END) {
                throw error("\\" + number.group() + " is not a code point");
            }
            return point;
        }
        int letter = next();
        if (CONTROL_NAMES.indexOf(letter) >= 0) {
            return CONTROLS.charAt(CONTROL_NAMES.indexOf(letter));
        }
        if (letter > Byte.MAX_VALUE || Character.isLetterOrDigit(letter)) {
            throw error(
                    Character.isDigit(letter)
                            ? "a backreference cannot be matched in linear time"
                            : "\\" + Character.toString(letter) + " is not an escape");
        }
        return letter;
    }

    private static final class Escapes {
        static final Pattern NUMBER =
                Pattern.compile("x\\p{XDigit}{2}|x\\{\\p{XDigit}{1,7}}|0[0-7]{0,2}|[1-7][0-7]{1,2}");

        private Escapes() {}
    }
}
