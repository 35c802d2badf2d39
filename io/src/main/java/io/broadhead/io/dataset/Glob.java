package io.broadhead.io.dataset;

import io.broadhead.expr.grammar.Quoting;
import io.broadhead.io.bytes.Unreadable;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/// A pattern for paths, matched one name at a time so that only the folders that could match are listed.
///
/// A folder that matches stands for all that lies in it. Markers and hidden files match only a part of the pattern
/// that starts as they do.
final class Glob {
    private static final String ANY_DEPTH = "**";
    private static final Pattern WILDCARD = Pattern.compile("[*?\\[{]");
    private static final Pattern MARKER =
            Pattern.compile("(?is)\\..*|_[^=]*|~\\$.*|.*_\\$folder\\$|thumbs\\.db|desktop\\.ini");

    private final List<String> parts;
    private final List<Pattern> patterns;

    /// With no parts, it matches everything in a folder.
    Glob(List<String> parts) {
        this.parts = Stream.concat(parts.stream(), Stream.of(ANY_DEPTH)).toList();
        this.patterns = this.parts.stream().map(Glob::compile).toList();
    }

    static boolean hasWildcards(Path path) {
        return WILDCARD.matcher(path.toString()).find();
    }

    /// The parts that the first name may match.
    BitSet start() {
        BitSet first = new BitSet();
        first.set(0);
        return withEmptyDepths(first);
    }

    /// The parts that may follow a name which stood where one of `expected` could. If there are none, it is no match.
    BitSet after(BitSet expected, String name) {
        boolean marker = MARKER.matcher(name).matches();
        BitSet next = new BitSet();
        expected.stream()
                .filter(part -> !marker || parts.get(part).charAt(0) == name.charAt(0))
                .filter(part -> patterns.get(part).matcher(name).matches())
                .forEach(part -> next.set(parts.get(part).equals(ANY_DEPTH) ? part : part + 1));
        return withEmptyDepths(next);
    }

    /// Whether a file matches, given what may follow its name.
    boolean isComplete(BitSet expected) {
        return expected.get(parts.size() - 1);
    }

    private BitSet withEmptyDepths(BitSet expected) {
        for (int part = 0; part < parts.size() - 1; part++) {
            if (expected.get(part) && parts.get(part).equals(ANY_DEPTH)) {
                expected.set(part + 1);
            }
        }
        return expected;
    }

    private static Pattern compile(String part) {
        StringBuilder regex = new StringBuilder();
        int choices = 0;
        boolean inSet = false;
        for (int at = 0; at < part.length(); at = part.offsetByCodePoints(at, 1)) {
            int symbol = part.codePointAt(at);
            String literal = "\\x{" + Integer.toHexString(symbol) + "}";
            if (inSet) {
                inSet = symbol != ']';
                boolean negates = symbol == '!' && part.charAt(at - 1) == '[';
                regex.append(negates ? "^" : symbol == ']' || symbol == '-' ? Character.toString(symbol) : literal);
                continue;
            }
            regex.append(
                    switch (symbol) {
                        case '*' -> ".*";
                        case '?' -> ".";
                        case '[' -> "[";
                        case '{' -> "(?:";
                        case ',' -> choices > 0 ? "|" : literal;
                        case '}' -> choices > 0 ? ")" : literal;
                        default -> literal;
                    });
            inSet = symbol == '[';
            choices = Math.max(0, choices + (symbol == '{' ? 1 : symbol == '}' ? -1 : 0));
        }
        try {
            return Pattern.compile(regex.toString(), Pattern.DOTALL);
        } catch (PatternSyntaxException _) {
            throw new Unreadable("there is no such file, and " + Quoting.quote(part) + " is not a well-formed glob");
        }
    }
}
