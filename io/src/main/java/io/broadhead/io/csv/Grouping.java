package io.broadhead.io.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// A way to separate thousands that is detected. Only a number that has groups and a decimal mark as well is certain
/// to show one, since `1,250` may be a fraction and `555 123 456` a telephone number.
record Grouping(String separator, char mark) {
    static final List<Grouping> ALL = List.of(
            new Grouping(",", '.'),
            new Grouping("'", '.'),
            new Grouping("\u2019", '.'),
            new Grouping(" ", '.'),
            new Grouping(".", ','),
            new Grouping(" ", ','),
            new Grouping("\u00A0", ','),
            new Grouping("\u202F", ','));

    private static final int SHORTEST = "1,234.5".length();
    private static final int LONGEST = 64;
    private static final Pattern NUMBER =
            Pattern.compile("[-+\u2212]?[1-9][0-9]{0,2}([^0-9])[0-9]{3}(?:\\1[0-9]{3})*+([.,])[0-9]++");

    /// The bit of the one of [#ALL] that some text shows, or 0.
    static int shownBy(byte[] text, int offset, int length) {
        if (length < SHORTEST
                || length > LONGEST
                || !Character.isDigit(text[offset + length - 1])
                || Character.isLetter(text[offset])) {
            return 0;
        }
        Matcher number = NUMBER.matcher(new String(text, offset, length, UTF_8));
        int index = number.matches()
                ? ALL.indexOf(new Grouping(number.group(1), number.group(2).charAt(0)))
                : -1;
        return index < 0 ? 0 : 1 << index;
    }

    CsvSettings applyTo(CsvSettings settings) {
        return settings.with(CsvSetting.THOUSANDS_SEPARATOR, separator).with(CsvSetting.DECIMAL_MARK, mark);
    }
}
