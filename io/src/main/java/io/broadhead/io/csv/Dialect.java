package io.broadhead.io.csv;

import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.grammar.Quoting;

/// What sets fields apart.
///
/// @param doubleQuote whether two quotes within quotes stand for one
/// @param trim whether spaces around a field, outside its quotes, are no part of it
record Dialect(byte separator, byte quote, boolean doubleQuote, boolean trim) {
    /// The separators that are detected, the most usual first.
    static final String SEPARATORS = ",;\t|";

    /// Stands for no quote or no separator. UTF-8 never has this byte.
    static final byte NONE = (byte) 0xF8;

    /// Each line is one field.
    static final Dialect LINES = new Dialect(NONE, NONE, false, false);

    static Dialect of(CsvSettings settings) {
        return of(settings, settings.get(CsvSetting.SEPARATOR), settings.get(CsvSetting.TRIM));
    }

    static Dialect of(CsvSettings settings, char separator, boolean trim) {
        byte quote = settings.get(CsvSetting.QUOTING) ? (byte) (char) settings.get(CsvSetting.QUOTE) : NONE;
        if (quote == separator) {
            throw new InvalidQueryException("the separator and the quote are both " + Quoting.quote("" + separator));
        }
        return new Dialect((byte) separator, quote, settings.get(CsvSetting.DOUBLE_QUOTE), trim);
    }

    boolean isBoundary(byte letter) {
        return letter == separator || letter == '\n' || letter == '\r';
    }

    boolean isPadding(byte letter) {
        return (letter == ' ' || letter == '\t') && letter != separator;
    }
}
