package io.broadhead;

import io.broadhead.expr.DataType;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.Schema;
import io.broadhead.expr.grammar.Quoting;
import io.broadhead.io.csv.CsvFormat;
import io.broadhead.io.csv.CsvSetting;
import io.broadhead.io.csv.CsvSettings;
import io.broadhead.io.csv.CsvSource;
import io.broadhead.io.format.Format;
import java.nio.charset.Charset;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// How CSV is read or written. What is not given is detected, where `docs/csv.md` says so.
///
/// ```java
/// LazyFrame.scanCsv("orders.csv", CsvOptions.defaults().withSeparator(';').withType("zip", DataType.STRING));
/// ```
public final class CsvOptions extends FormatOptions {
    private static final CsvOptions DEFAULTS = new CsvOptions(CsvSettings.NONE);

    private final CsvSettings settings;

    private CsvOptions(CsvSettings settings) {
        this.settings = settings;
    }

    public static CsvOptions defaults() {
        return DEFAULTS;
    }

    @Override
    Format format() {
        return new CsvFormat(settings);
    }

    CsvSettings settings() {
        return settings;
    }

    private <T> CsvOptions with(CsvSetting<T> setting, T value) {
        return new CsvOptions(settings.with(setting, value));
    }

    /// What stands between fields. By default it is detected among `,`, `;`, tab and `|`, and `,` is written.
    public CsvOptions withSeparator(char separator) {
        return with(CsvSetting.SEPARATOR, ascii(separator, "separator"));
    }

    /// What encloses a field, in place of `"`.
    public CsvOptions withQuote(char quote) {
        return with(CsvSetting.QUOTE, ascii(quote, "quote")).with(CsvSetting.QUOTING, true);
    }

    /// No field is enclosed, and a quote is a letter like any other.
    public CsvOptions withoutQuote() {
        return with(CsvSetting.QUOTING, false);
    }

    /// Whether two quotes within quotes stand for one, as by default. If not, the first ends the quotes.
    public CsvOptions withDoubleQuote(boolean doubled) {
        return with(CsvSetting.DOUBLE_QUOTE, doubled);
    }

    /// Whether spaces and tabs around a field, outside its quotes, are dropped from text and names too.
    public CsvOptions withTrim(boolean trim) {
        return with(CsvSetting.TRIM, trim);
    }

    /// The encoding of text that has no byte-order mark, in place of UTF-8.
    public CsvOptions withCharset(Charset charset) {
        return with(CsvSetting.CHARSET, charset);
    }

    /// Passes over this many lines before the header, whatever quotes they hold. Titles are then not looked for.
    public CsvOptions withSkipRows(long lines) {
        return with(CsvSetting.SKIP_ROWS, atLeast(0, lines, "withSkipRows"));
    }

    /// Passes over this many records after the header, such as a row of units.
    public CsvOptions withSkipRowsAfterHeader(long records) {
        return with(CsvSetting.SKIP_ROWS_AFTER_HEADER, atLeast(0, records, "withSkipRowsAfterHeader"));
    }

    /// Whether a row such as `,,,` is dropped. By default it is a row of nulls.
    public CsvOptions withSkipEmptyRows(boolean skip) {
        return with(CsvSetting.SKIP_EMPTY_ROWS, skip);
    }

    /// Whether a short row is filled up with empty fields and a long one is cut. By default both are errors.
    public CsvOptions withRaggedRows(boolean allowed) {
        return with(CsvSetting.RAGGED_ROWS, allowed);
    }

    /// Whether a row of names is read or written. Without one, columns are `f0`, `f1` and so on.
    public CsvOptions withHeader(boolean present) {
        return with(CsvSetting.HEADER, present);
    }

    /// The names of all fields. The first row is then data, unless `withHeader(true)` says that it is to be replaced.
    public CsvOptions withColumnNames(String... names) {
        return with(CsvSetting.COLUMN_NAMES, distinct(names, "withColumnNames"));
    }

    /// Only these columns are read, in this order.
    public CsvOptions withColumns(String... names) {
        return with(CsvSetting.COLUMNS, distinct(names, "withColumns"));
    }

    /// Whether a column of [#withColumns] that the text lacks is all nulls. By default it is an error.
    public CsvOptions withMissingColumns(boolean allowed) {
        return with(CsvSetting.MISSING_COLUMNS, allowed);
    }

    /// One column's type, which is then not inferred. A value that does not fit it is an error.
    public CsvOptions withType(String column, DataType type) {
        return withSchema(Schema.of(List.of(column), List.of(type)));
    }

    /// As [#withType] for each of a schema's columns.
    public CsvOptions withSchema(Schema schema) {
        schema.dtypes().forEach(CsvSource::checkType);
        Map<String, DataType> types = new LinkedHashMap<>(settings.get(CsvSetting.TYPES));
        schema.names().forEach(name -> types.put(name, schema.dtype(name)));
        return with(CsvSetting.TYPES, Collections.unmodifiableMap(types));
    }

    /// Whether types that are not given are inferred, as by default. If not, they are text.
    public CsvOptions withInference(boolean infer) {
        return with(CsvSetting.INFERENCE, infer);
    }

    /// How many rows the first guess at the types looks at. `Long.MAX_VALUE` makes the schema final at once.
    public CsvOptions withSampleRows(long rows) {
        return with(CsvSetting.SAMPLE_ROWS, atLeast(1, rows, "withSampleRows"));
    }

    /// What stands before a number's fraction. By default a comma is detected, and a point is written.
    public CsvOptions withDecimalMark(char mark) {
        return with(CsvSetting.DECIMAL_MARK, noPartOfNumbers(ascii(mark, "decimal mark"), "decimal mark"));
    }

    /// What may stand between groups of three digits. By default nothing may, and such numbers are text.
    public CsvOptions withThousandsSeparator(char separator) {
        return with(CsvSetting.THOUSANDS_SEPARATOR, String.valueOf(noPartOfNumbers(separator, "thousands separator")));
    }

    /// Whether `01/02/2024` is in February. By default some value of its column has to show that.
    public CsvOptions withDayFirst(boolean dayFirst) {
        return with(CsvSetting.DAY_FIRST, dayFirst);
    }

    /// The words for null, in place of `NA`, `null` and their kin. An empty field without quotes needs no word.
    public CsvOptions withNullValues(String... words) {
        return with(CsvSetting.NULL_VALUES, List.of(words));
    }

    /// In place of `true`, `True`, `TRUE` and `1`.
    public CsvOptions withTrueValues(String... words) {
        return with(CsvSetting.TRUE_VALUES, List.of(words));
    }

    /// In place of `false`, `False`, `FALSE` and `0`.
    public CsvOptions withFalseValues(String... words) {
        return with(CsvSetting.FALSE_VALUES, List.of(words));
    }

    /// With true, the words for null count in text too. With false, no text is null. By default only an empty field
    /// without quotes is.
    public CsvOptions withStringsCanBeNull(boolean can) {
        return with(CsvSetting.STRINGS_CAN_BE_NULL, can);
    }

    /// Whether a word for null counts within quotes, as by default.
    public CsvOptions withQuotedStringsCanBeNull(boolean can) {
        return with(CsvSetting.QUOTED_CAN_BE_NULL, can);
    }

    /// Whether an inferred column that is not UTF-8 is binary. By default it is an error.
    public CsvOptions withInvalidTextAsBinary(boolean binary) {
        return with(CsvSetting.INVALID_TEXT_AS_BINARY, binary);
    }

    /// Whether a large plain local file is mapped into memory rather than read, as it is by default.
    public CsvOptions withMemoryMap(boolean mapped) {
        return with(CsvSetting.MEMORY_MAP, mapped);
    }

    /// How many bytes a thread takes at a time. It changes no result.
    public CsvOptions withChunkBytes(int bytes) {
        return with(CsvSetting.CHUNK_BYTES, chunkBytes(bytes));
    }

    /// Whether lines are written with CRLF at their end. By default they have LF.
    public CsvOptions withCrlf(boolean crlf) {
        return with(CsvSetting.CRLF, crlf);
    }

    /// Whether a byte-order mark is written, by which Excel knows UTF-8.
    public CsvOptions withByteOrderMark(boolean marked) {
        return with(CsvSetting.BYTE_ORDER_MARK, marked);
    }

    /// Whether an apostrophe is written before text that a spreadsheet would run as a formula. It reads back as part of
    /// the text.
    public CsvOptions withNeutralizedFormulas(boolean neutralized) {
        return with(CsvSetting.NEUTRAL_FORMULAS, neutralized);
    }

    private static char ascii(char letter, String role) {
        if (letter == 0 || letter > Byte.MAX_VALUE || letter == '\n' || letter == '\r') {
            throw new InvalidQueryException("the " + role + " must be ASCII, and neither NUL nor a line break, unlike "
                    + Quoting.quote("" + letter));
        }
        return letter;
    }

    private static char noPartOfNumbers(char letter, String role) {
        if (Character.isLetterOrDigit(letter) || letter == '+' || letter == '-') {
            throw new InvalidQueryException("the " + role + " cannot be " + Quoting.quote("" + letter));
        }
        return letter;
    }

    private static List<String> distinct(String[] names, String option) {
        Set<String> seen = new HashSet<>();
        for (String name : names) {
            if (!seen.add(name)) {
                throw new InvalidQueryException(option + " names " + Quoting.quote(name) + " twice");
            }
        }
        return List.of(names);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof CsvOptions that && settings.equals(that.settings);
    }

    @Override
    public int hashCode() {
        return settings.hashCode();
    }

    /// The options that were given.
    @Override
    public String toString() {
        return "CsvOptions" + Quoting.escapeControls(settings.given().toString());
    }
}
