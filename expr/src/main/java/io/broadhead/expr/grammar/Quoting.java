package io.broadhead.expr.grammar;

import java.util.HexFormat;

/// How strings and floats are spelled, in the grammar and in messages.
public final class Quoting {
    private Quoting() {}

    /// Text in double quotes, escaped so that the grammar reads it back and a terminal only shows it.
    public static String quote(String text) {
        return '"' + escapeControls(text.replace("\\", "\\\\").replace("\"", "\\\"")) + '"';
    }

    /// Text with every character that would move the cursor or reorder a line spelled as an escape.
    public static String escapeControls(String text) {
        StringBuilder escaped = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            switch (c) {
                case '\n' -> escaped.append("\\n");
                case '\t' -> escaped.append("\\t");
                case '\r' -> escaped.append("\\r");
                default -> escaped.append(isControl(c) ? "\\u" + HexFormat.of().toHexDigits(c) : String.valueOf(c));
            }
        }
        return escaped.toString();
    }

    private static boolean isControl(char c) {
        boolean separatesOrReorders = (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
        return Character.isISOControl(c) || separatesOrReorders;
    }

    /// The shortest text that reads back as the same `Float` or `Double`.
    public static String number(Number value) {
        return value.toString().replace("Infinity", "inf").replace("NaN", "nan").replace('E', 'e');
    }
}
