package io.broadhead.expr.regex;

import io.broadhead.expr.grammar.Quoting;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Reads [RE2's syntax](https://github.com/google/re2/wiki/Syntax).
final class RegexParser {
    private static final int MOST_DEPTH = 200;
    private static final int MOST_REPEATS = 1000;
    private static final Pattern REPEAT = Pattern.compile("[*+?]|\\{(0|[1-9]\\d{0,7})(,(0|[1-9]\\d{0,7})?)?}");
    private static final Pattern FLAGS = Pattern.compile("([imsU]*)(?:-([imsU]+))?([:)])");
    private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{M}\\p{Nd}\\p{Nl}\\p{Pc}]+");

    /// @param groups the name of each capturing group from the first on, which is empty if it has none
    record Parsed(Node root, List<String> groups) {}

    private final PatternText text;
    private final List<String> groups = new ArrayList<>();
    private String flags;
    private int depth;

    private RegexParser(String pattern, boolean ignoreCase, boolean bytes) {
        this.text = new PatternText(pattern, bytes);
        this.flags = ignoreCase ? "i" : "";
    }

    /// @param bytes whether each character stands for one byte
    /// @throws InvalidQueryException if the pattern is not valid
    static Parsed parse(String pattern, boolean ignoreCase, boolean bytes) {
        RegexParser parser = new RegexParser(pattern, ignoreCase, bytes);
        Node root = parser.choices();
        if (!parser.text.atEnd()) {
            throw parser.text.error("unexpected )");
        }
        return new Parsed(root, List.copyOf(parser.groups));
    }

    private Node choices() {
        List<Node> choices = new ArrayList<>();
        do {
            choices.add(sequence());
        } while (text.skip("|"));
        return choices.size() == 1 ? choices.getFirst() : new Node.Either(choices);
    }

    private Node sequence() {
        List<Node> parts = new ArrayList<>();
        for (boolean repeated = false; !text.atEnd() && !text.sees("|") && !text.sees(")"); ) {
            MatchResult repeat = text.skip(REPEAT);
            if (repeat == null) {
                int before = parts.size();
                atom(parts);
                repeated &= parts.size() == before;
            } else if (parts.isEmpty() || repeated) {
                throw text.error(repeat.group() + " has nothing to repeat");
            } else {
                parts.add(repeat(parts.removeLast(), repeat));
                repeated = true;
            }
        }
        return new Node.Sequence(parts);
    }

    private Node repeat(Node part, MatchResult token) {
        boolean greedy = text.skip("?") == flag('U');
        if (token.group(1) == null) {
            int least = token.group().equals("+") ? 1 : 0;
            return new Node.Repeat(part, least, token.group().equals("?") ? 1 : Node.Repeat.UNLIMITED, greedy);
        }
        int least = Integer.parseInt(token.group(1));
        int most = token.group(2) == null
                ? least
                : token.group(3) == null ? Node.Repeat.UNLIMITED : Integer.parseInt(token.group(3));
        if (Math.max(least, most) > MOST_REPEATS || (most >= 0 && most < least)) {
            throw text.error("the counts of " + token.group() + " must rise, and be at most " + MOST_REPEATS);
        }
        return new Node.Repeat(part, least, most, greedy);
    }

    private void atom(List<Node> parts) {
        if (text.skip("(")) {
            group(parts);
        } else if (text.skip("\\Q")) {
            while (!text.atEnd() && !text.skip("\\E")) {
                parts.add(new Node.Letter(text.cased(CharSet.of(text.next()), flag('i'))));
            }
        } else if (text.skip(".")) {
            parts.add(new Node.Letter(flag('s') ? CharSet.ALL : CharSet.LINE_FEED.complement()));
        } else {
            parts.add(boundary() instanceof Node.Boundary boundary ? boundary : new Node.Letter(text.set(flag('i'))));
        }
    }

    private Node.@Nullable Boundary boundary() {
        for (Node.Boundary boundary : Node.Boundary.values()) {
            String spelling = switch (boundary) {
                case TEXT_START -> "\\A";
                case TEXT_END -> "\\z";
                case LINE_START -> "^";
                case LINE_END -> "$";
                case WORD -> "\\b";
                case NOT_WORD -> "\\B";
            };
            if (text.skip(spelling)) {
                return flag('m') || spelling.length() > 1
                        ? boundary
                        : spelling.equals("^") ? Node.Boundary.TEXT_START : Node.Boundary.TEXT_END;
            }
        }
        return null;
    }

    private void group(List<Node> parts) {
        String outer = flags;
        if (Stream.of("?=", "?!", "?<=", "?<!").anyMatch(text::sees)) {
            throw text.error("lookahead and lookbehind are not supported");
        }
        if (text.skip("?P<") || text.skip("?<")) {
            String name = text.until(">");
            if (!NAME.matcher(name).matches() || groups.contains(name)) {
                throw text.error("the name " + Quoting.quote(name) + " is not a word, or is given twice");
            }
            parts.add(capture(name));
        } else if (!text.skip("?")) {
            parts.add(capture(""));
        } else if (text.skip(FLAGS) instanceof MatchResult change) {
            flags += change.group(1);
            flags = change.group(2) == null ? flags : flags.replaceAll("[" + change.group(2) + "]", "");
            if (change.group(3).equals(")")) {
                return;
            }
            parts.add(enclosed());
        } else {
            throw text.error("the flags are i, m, s and U");
        }
        flags = outer;
    }

    private Node capture(String name) {
        groups.add(name);
        int number = groups.size();
        return new Node.Group(enclosed(), number);
    }

    private Node enclosed() {
        if (++depth > MOST_DEPTH) {
            throw text.error("its groups nest more than " + MOST_DEPTH + " deep");
        }
        Node inner = choices();
        if (!text.skip(")")) {
            throw text.error("missing closing )");
        }
        depth--;
        return inner;
    }

    private boolean flag(char letter) {
        return flags.indexOf(letter) >= 0;
    }
}
