package io.broadhead.io.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.broadhead.engine.column.Vec;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.grammar.Quoting;
import java.util.regex.Pattern;

/// How the options say that values are written.
final class Spelling {
    /// Text that a decoder's quick way might take for a number or a time.
    private static final Pattern FIGURES = Pattern.compile("[-+.,]*+[0-9][-+.,:0-9 TZeE]*+");

    final WordList trues;
    final WordList falses;
    final byte[] thousands;

    /// The decimal mark, or 0 if it is to be detected.
    final byte mark;

    /// Whether what is written like a value is one, and neither a word for null, such as `-999`, nor a quoted field.
    final boolean figuresAreValues;

    final boolean allowsBinary;

    /// Whether the words for null count in a column of text.
    final boolean textHasNullWords;

    /// Whether an empty field without quotes is null in a column of text.
    final boolean emptyTextIsNull;

    private final WordList nulls;
    private final boolean quotedCanBeNull;

    Spelling(CsvSettings settings) {
        String grouping = settings.get(CsvSetting.THOUSANDS_SEPARATOR);
        this.trues = new WordList(settings.get(CsvSetting.TRUE_VALUES));
        this.falses = new WordList(settings.get(CsvSetting.FALSE_VALUES));
        this.nulls = new WordList(settings.get(CsvSetting.NULL_VALUES));
        this.thousands = grouping.getBytes(UTF_8);
        this.mark = (byte)
                (settings.has(CsvSetting.DECIMAL_MARK) || grouping.equals(",")
                        ? settings.get(CsvSetting.DECIMAL_MARK)
                        : grouping.equals(".") ? ',' : 0);
        this.figuresAreValues = settings.get(CsvSetting.NULL_VALUES).stream().noneMatch(FIGURES.asMatchPredicate())
                && !FIGURES.matcher(settings.get(CsvSetting.QUOTE) + "0").matches();
        this.allowsBinary = settings.get(CsvSetting.INVALID_TEXT_AS_BINARY);
        this.textHasNullWords = settings.get(CsvSetting.STRINGS_CAN_BE_NULL);
        this.emptyTextIsNull = textHasNullWords || !settings.has(CsvSetting.STRINGS_CAN_BE_NULL);
        this.quotedCanBeNull = settings.get(CsvSetting.QUOTED_CAN_BE_NULL);
        if (thousands.length == 1 && thousands[0] == mark) {
            throw new InvalidQueryException(
                    "the decimal mark and the thousands separator are both " + Quoting.quote(grouping));
        }
    }

    /// Whether a value is null in a column that is not text.
    boolean isNull(byte[] text, long span, boolean quoted) {
        return (!quoted || quotedCanBeNull)
                && (Vec.length(span) == 0 || nulls.contains(text, Vec.offset(span), Vec.length(span)));
    }

    boolean isNullText(byte[] text, long span, boolean quoted) {
        return (Vec.length(span) == 0 && !quoted && emptyTextIsNull)
                || (textHasNullWords
                        && (!quoted || quotedCanBeNull)
                        && nulls.contains(text, Vec.offset(span), Vec.length(span)));
    }

    /// Whether a value is null without saying that its column is not text.
    boolean isNullInAnyColumn(byte[] text, long span, boolean quoted) {
        return (Vec.length(span) == 0 && !quoted) || isNullText(text, span, quoted);
    }
}
