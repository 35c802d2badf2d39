package io.broadhead.io.dataset;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// A folder that is named `column=value`, as Hive has it.
///
/// @param text the value as it stands in the name, with its escapes
record Partition(String column, String text) {
    private static final String NULL = "__HIVE_DEFAULT_PARTITION__";

    /// Some writers spell null so, and others mean the word.
    private static final String NULL_WORD = "NULL";

    private static final Pattern ESCAPES = Pattern.compile("(%\\p{XDigit}{2})+");
    private static final HexFormat HEX = HexFormat.of().withPrefix("%").withUpperCase();

    static Optional<Partition> parse(String folder) {
        int sign = folder.indexOf('=');
        return sign <= 0
                ? Optional.empty()
                : Optional.of(new Partition(unescape(folder.substring(0, sign)), folder.substring(sign + 1)));
    }

    static Partition of(String column, @Nullable String value) {
        return new Partition(
                column, value == null ? NULL : escape(value, value.equals(NULL) || value.equals(NULL_WORD)));
    }

    /// One name, of characters that mean nothing to any file system, and that no reader takes to be hidden.
    String folder() {
        return escape(column, column.startsWith(".") || column.startsWith("_")) + "=" + text;
    }

    @Nullable
    String value() {
        return text.equals(NULL) ? null : unescape(text);
    }

    /// Whether it is null in a column that is not text.
    boolean mayBeNull() {
        return text.equals(NULL) || text.equals(NULL_WORD);
    }

    /// Windows drops a dot at the end of a name.
    private static String escape(String plain, boolean firstToo) {
        byte[] bytes = plain.getBytes(UTF_8);
        StringBuilder escaped = new StringBuilder();
        for (int i = 0; i < bytes.length; i++) {
            int symbol = bytes[i];
            boolean safe = (symbol > 0 && Character.isLetterOrDigit(symbol))
                    || symbol == '-'
                    || symbol == '_'
                    || (symbol == '.' && i < bytes.length - 1);
            escaped.append(safe && !(firstToo && i == 0) ? Character.toString(symbol) : HEX.formatHex(bytes, i, i + 1));
        }
        return escaped.toString();
    }

    /// A percent sign that starts no escaped UTF-8 stands for itself.
    private static String unescape(String escaped) {
        return ESCAPES.matcher(escaped).replaceAll(run -> {
            byte[] bytes = HEX.parseHex(run.group());
            String plain = new String(bytes, UTF_8);
            return Matcher.quoteReplacement(Arrays.equals(plain.getBytes(UTF_8), bytes) ? plain : run.group());
        });
    }
}
