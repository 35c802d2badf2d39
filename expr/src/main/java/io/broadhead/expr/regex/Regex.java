package io.broadhead.expr.regex;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.body.Strings;
import io.broadhead.expr.grammar.Quoting;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/// A compiled regular expression. The automaton is slow, so it sees only strings that hold the pattern's
/// [Outline],
/// and not even those where the outline is complete.
public final class Regex {
    private static final int MOST_CACHED = 256;
    private static final Map<String, Regex> CACHE = new ConcurrentHashMap<>();
    private static final byte[] LINE_FEED = {'\n'};

    private final com.google.re2j.Pattern automaton;
    private final Outline outline;
    private final byte[] prefix;
    private final byte[][] inner;
    private final byte[] suffix;
    private final boolean whole;

    private Regex(String pattern) {
        try {
            automaton = com.google.re2j.Pattern.compile(pattern);
        } catch (com.google.re2j.PatternSyntaxException e) {
            throw new InvalidQueryException(
                    Quoting.quote(pattern) + " is not a regular expression: " + e.getDescription(), e);
        }
        outline = Outline.of(pattern);
        Deque<byte[]> literals = new ArrayDeque<>();
        outline.literals().forEach(literal -> literals.add(literal.getBytes(UTF_8)));
        prefix = outline.atStart() ? literals.removeFirst() : new byte[0];
        whole = outline.atEnd() && literals.isEmpty();
        suffix = outline.atEnd() && !whole ? literals.removeLast() : new byte[0];
        inner = literals.toArray(byte[][]::new);
    }

    /// A pattern is asked for each time that its term is lowered, so recent ones are kept.
    ///
    /// @throws InvalidQueryException if it is not valid
    public static Regex of(String pattern) {
        if (CACHE.size() > MOST_CACHED) {
            CACHE.clear();
        }
        return CACHE.computeIfAbsent(pattern, Regex::new);
    }

    /// A pattern that matches just this text.
    public static String quote(String text) {
        return com.google.re2j.Pattern.quote(text);
    }

    public Outline outline() {
        return outline;
    }

    public boolean occursIn(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        return occursIn(bytes, 0, bytes.length);
    }

    public boolean occursIn(byte[] text, int offset, int length) {
        if (!holdsOutline(text, offset, length)) {
            return false;
        }
        return (outline.complete() && !Strings.contains(text, offset, length, LINE_FEED, 0, 1))
                || automaton
                        .matcher(Arrays.copyOfRange(text, offset, offset + length))
                        .find();
    }

    private boolean holdsOutline(byte[] text, int offset, int length) {
        int at = prefix.length;
        int end = length - suffix.length;
        if (at > end
                || (whole && at < end)
                || !Strings.startsWith(text, offset, length, prefix, 0, prefix.length)
                || !Strings.endsWith(text, offset, length, suffix, 0, suffix.length)) {
            return false;
        }
        for (byte[] literal : inner) {
            int found = Strings.indexOf(text, offset + at, end - at, literal, 0, literal.length);
            if (found < 0) {
                return false;
            }
            at += found + literal.length;
        }
        return true;
    }
}
