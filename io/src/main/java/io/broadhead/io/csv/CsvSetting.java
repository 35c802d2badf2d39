package io.broadhead.io.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.broadhead.expr.DataType;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;

/// One option, with its value where it is not given. `CsvOptions` says what each means.
public record CsvSetting<T>(String name, T usual) {
    public static final CsvSetting<Character> SEPARATOR = new CsvSetting<>("separator", ',');
    public static final CsvSetting<Character> QUOTE = new CsvSetting<>("quote", '"');
    public static final CsvSetting<Boolean> QUOTING = new CsvSetting<>("quoting", true);
    public static final CsvSetting<Boolean> DOUBLE_QUOTE = new CsvSetting<>("doubleQuote", true);
    public static final CsvSetting<Boolean> TRIM = new CsvSetting<>("trim", false);
    public static final CsvSetting<Charset> CHARSET = new CsvSetting<>("charset", UTF_8);

    public static final CsvSetting<Long> SKIP_ROWS = new CsvSetting<>("skipRows", 0L);
    public static final CsvSetting<Long> SKIP_ROWS_AFTER_HEADER = new CsvSetting<>("skipRowsAfterHeader", 0L);
    public static final CsvSetting<Boolean> SKIP_EMPTY_ROWS = new CsvSetting<>("skipEmptyRows", false);
    public static final CsvSetting<Boolean> RAGGED_ROWS = new CsvSetting<>("raggedRows", false);

    public static final CsvSetting<Boolean> HEADER = new CsvSetting<>("header", true);
    public static final CsvSetting<List<String>> COLUMN_NAMES = new CsvSetting<>("columnNames", List.of());
    public static final CsvSetting<List<String>> COLUMNS = new CsvSetting<>("columns", List.of());
    public static final CsvSetting<Boolean> MISSING_COLUMNS = new CsvSetting<>("missingColumns", false);

    public static final CsvSetting<Map<String, DataType>> TYPES = new CsvSetting<>("types", Map.of());
    public static final CsvSetting<Boolean> INFERENCE = new CsvSetting<>("inference", true);
    public static final CsvSetting<Long> SAMPLE_ROWS = new CsvSetting<>("sampleRows", 2000L);
    public static final CsvSetting<Character> DECIMAL_MARK = new CsvSetting<>("decimalMark", '.');
    public static final CsvSetting<String> THOUSANDS_SEPARATOR = new CsvSetting<>("thousandsSeparator", "");
    public static final CsvSetting<Boolean> DAY_FIRST = new CsvSetting<>("dayFirst", false);
    public static final CsvSetting<List<String>> NULL_VALUES = new CsvSetting<>(
            "nullValues",
            List.of(
                    "",
                    "NA",
                    "N/A",
                    "n/a",
                    "NULL",
                    "null",
                    "#N/A",
                    "#N/A N/A",
                    "#NA",
                    "1.#IND",
                    "-1.#IND",
                    "1.#QNAN",
                    "-1.#QNAN"));
    public static final CsvSetting<List<String>> TRUE_VALUES =
            new CsvSetting<>("trueValues", List.of("true", "True", "TRUE", "1"));
    public static final CsvSetting<List<String>> FALSE_VALUES =
            new CsvSetting<>("falseValues", List.of("false", "False", "FALSE", "0"));
    public static final CsvSetting<Boolean> STRINGS_CAN_BE_NULL = new CsvSetting<>("stringsCanBeNull", false);
    public static final CsvSetting<Boolean> QUOTED_CAN_BE_NULL = new CsvSetting<>("quotedStringsCanBeNull", true);
    public static final CsvSetting<Boolean> INVALID_TEXT_AS_BINARY = new CsvSetting<>("invalidTextAsBinary", false);

    public static final CsvSetting<Boolean> MEMORY_MAP = new CsvSetting<>("memoryMap", true);
    public static final CsvSetting<Integer> CHUNK_BYTES = new CsvSetting<>("chunkBytes", 1 << 20);

    public static final CsvSetting<Boolean> CRLF = new CsvSetting<>("crlf", false);
    public static final CsvSetting<Boolean> BYTE_ORDER_MARK = new CsvSetting<>("byteOrderMark", false);
    public static final CsvSetting<Boolean> NEUTRAL_FORMULAS = new CsvSetting<>("neutralizedFormulas", false);

    @Override
    public String toString() {
        return name;
    }
}
