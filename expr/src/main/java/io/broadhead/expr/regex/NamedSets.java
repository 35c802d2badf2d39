package io.broadhead.expr.regex;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/// The sets of characters that patterns name.
final class NamedSets {
    static final CharSet WORD = CharSet.ranges("09AZ__az");

    /// The general categories, two letters each, at the numbers that [Character#getType(int)] gives them.
    private static final String CATEGORIES = "--LuLlLtLmLoMnMeMcNdNlNoZsZlZpCcCf--CoCsPdPsPePcPoSmScSkSoPiPf";

    private static final Map<String, CharSet> UNICODE = new ConcurrentHashMap<>();

    private NamedSets() {}

    /// The set of `\d`, `\s` or `\w`.
    static @Nullable CharSet perl(int letter) {
        return switch (letter) {
            case 'd' -> CharSet.range('0', '9');
            case 's' -> CharSet.ranges("\t\n\f\r  ");
            case 'w' -> WORD;
            default -> null;
        };
    }

    /// The set of `[:name:]`.
    static @Nullable CharSet posix(String name) {
        String pairs = switch (name) {
            case "alnum" -> "09AZaz";
            case "alpha" -> "AZaz";
            case "ascii" -> "\0\177";
            case "blank" -> "\t\t  ";
            case "cntrl" -> "\0\37\177\177";
            case "digit" -> "09";
            case "graph" -> "!~";
            case "lower" -> "az";
            case "print" -> " ~";
            case "punct" -> "!/:@[`{~";
            case "space" -> "\t\r  ";
            case "upper" -> "AZ";
            case "word" -> "09AZ__az";
            case "xdigit" -> "09AFaf";
            default -> "";
        };
        return pairs.isEmpty() ? null : CharSet.ranges(pairs);
    }

    /// The set of `\p{name}`: a general category or a script.
    static @Nullable CharSet unicode(String name) {
        return name.equals("Any") ? CharSet.ALL : UNICODE.computeIfAbsent(name, NamedSets::search);
    }

    private static @Nullable CharSet search(String name) {
        BitSet types = new BitSet();
        for (int type = 0; type < CATEGORIES.length() / 2; type++) {
            types.set(type, name.matches("[A-Z][a-z]?") && CATEGORIES.startsWith(name, 2 * type));
        }
        if (!types.isEmpty()) {
            return CharSet.where(CharSet.END, point -> types.get(Character.getType(point)));
        }
        return Arrays.stream(Character.UnicodeScript.values())
                .filter(script -> script.name().equalsIgnoreCase(name))
                .findFirst()
                .map(script -> CharSet.where(CharSet.END, point -> Character.UnicodeScript.of(point) == script))
                .orElse(null);
    }
}
