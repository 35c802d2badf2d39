package io.broadhead.io.csv;

import io.broadhead.expr.FileException;
import io.broadhead.expr.grammar.Quoting;
import io.broadhead.io.rows.FileSchemas;
import io.broadhead.io.text.Plurals;
import io.broadhead.io.text.TextInput;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Works out a [CsvLayout] from the options and, where they are silent, from the first lines.
final class LayoutFinder {
    private static final Pattern SEPARATOR_LINE = Pattern.compile("\"?sep=([\\t -~])\"?", Pattern.CASE_INSENSITIVE);

    private final TextInput input;
    private final CsvSettings settings;
    private final Classifier classifier;
    private final List<String> notes = new ArrayList<>();
    private String separators = Dialect.SEPARATORS;
    private long start;

    private LayoutFinder(TextInput input, CsvSettings settings) {
        this.input = input;
        this.settings = settings;
        this.classifier = new Classifier(new Spelling(settings));
    }

    static CsvLayout find(TextInput input, CsvSettings settings) {
        return new LayoutFinder(input, settings).find();
    }

    private CsvLayout find() {
        skipLines();
        Head head = bestHead();
        if (!head.titles().isEmpty()) {
            start = head.table().getFirst().start();
            notes.add("skipped " + Plurals.of(input.lineAt(start) - 1, "line") + " above the header");
        }
        Dialect dialect = head.dialect();
        try (LineReader reader = new LineReader(input, start, dialect)) {
            Line first = reader.next();
            while (first != null && first.isBlank()) {
                first = reader.next();
            }
            List<String> names = new ArrayList<>(names(first));
            boolean unnamed = settings.hasHeader()
                    && first != null
                    && !settings.has(CsvSetting.COLUMN_NAMES)
                    && first.cells().getLast().isEmpty();
            boolean added = settings.hasHeader() && !unnamed && head.rowsEndWithSeparator();
            if (added) {
                names.add(generatedName(names.size()));
            }
            long skipped = settings.get(CsvSetting.SKIP_ROWS_AFTER_HEADER);
            start = settings.hasHeader() ? reader.position() : start;
            start = skipped == 0 ? start : skip(skipped, dialect);
            CsvRecords.Shape shape = new CsvRecords.Shape(
                    names.size(), settings.get(CsvSetting.RAGGED_ROWS), settings.get(CsvSetting.SKIP_EMPTY_ROWS));
            return new CsvLayout(input, dialect, start, distinct(names), unnamed || added, shape, List.copyOf(notes));
        }
    }

    /// Passes the lines that are to be skipped, and then one that names the separator as Excel reads it.
    private void skipLines() {
        start = skip(settings.get(CsvSetting.SKIP_ROWS), Dialect.LINES);
        try (LineReader reader = new LineReader(input, start, Dialect.LINES)) {
            String line = reader.next() instanceof Line first
                    ? first.cells().getFirst().text()
                    : "";
            if (looksLikeUtf16(line) && !settings.has(CsvSetting.CHARSET)) {
                throw input.failure(
                        start,
                        "every other byte is zero, as in UTF-16 with no byte-order mark; name the encoding with withCharset");
            }
            Matcher named = SEPARATOR_LINE.matcher(line);
            if (named.matches()) {
                separators = named.group(1);
                start = reader.position();
                notes.add("skipped the line " + Quoting.quote(line));
            }
        }
        separators = settings.has(CsvSetting.SEPARATOR)
                ? settings.get(CsvSetting.SEPARATOR).toString()
                : separators;
    }

    private static boolean looksLikeUtf16(String line) {
        return line.length() > 3 && line.chars().filter(letter -> letter == 0).count() >= line.length() / 2;
    }

    private long skip(long records, Dialect dialect) {
        if (records == 0) {
            return start;
        }
        try (LineReader reader = new LineReader(input, start, dialect)) {
            long left = records;
            while (left > 0 && reader.skip()) {
                left--;
            }
            return reader.position();
        }
    }

    /// A regular table wins, and of several the one with the fewest titles and then the most values that have a type.
    /// Failing that, a separator that splits any line of note is kept, so that reading names the row that is amiss.
    private Head bestHead() {
        List<Head> heads = separators
                .chars()
                .filter(separator -> separators.length() == 1 || separator != settings.get(CsvSetting.QUOTE))
                .mapToObj(separator -> head((char) separator))
                .toList();
        Head best = heads.stream()
                .filter(Head::isRegular)
                .min(Comparator.<Head>comparingInt(head -> head.titles().size())
                        .thenComparingDouble(head -> -head.typedShare())
                        .thenComparingInt(head -> -head.width()))
                .or(() -> heads.stream()
                        .filter(head -> head.width() > 1)
                        .min(Comparator.comparingInt(head -> -head.width())))
                .or(() -> heads.stream().filter(Head::splitsMostLines).findFirst())
                .orElse(heads.getFirst());
        if (best.dialect().separator() != ',' && !settings.has(CsvSetting.SEPARATOR)) {
            notes.add("the separator is "
                    + Quoting.quote(Character.toString(best.dialect().separator())));
        }
        if (best.dialect().trim() && !settings.has(CsvSetting.TRIM)) {
            notes.add("a space follows each separator, so fields are trimmed");
        }
        return best;
    }

    private Head head(char separator) {
        Head head = head(separator, settings.get(CsvSetting.TRIM));
        return !settings.has(CsvSetting.TRIM) && head.isSpaced() ? head(separator, true) : head;
    }

    private Head head(char separator, boolean trim) {
        boolean findsTitles =
                settings.hasHeader() && !settings.has(CsvSetting.SKIP_ROWS) && !settings.get(CsvSetting.RAGGED_ROWS);
        return new Head(input, start, Dialect.of(settings, separator, trim), classifier, findsTitles);
    }

    private List<String> names(@Nullable Line first) {
        List<String> given = settings.get(CsvSetting.COLUMN_NAMES);
        if (first == null && given.isEmpty()) {
            throw new FileException("cannot read " + input.name() + ": "
                    + (start == 0 ? "it is empty" : "no line is left after those that are skipped"));
        }
        if (first == null || !given.isEmpty()) {
            return given;
        }
        if (settings.hasHeader() && !first.cells().stream().allMatch(Line.Cell::utf8)) {
            throw input.failure(first.start(), "the header " + TextDecoder.NOT_TEXT);
        }
        if (settings.hasHeader() && 2 * first.filled() < first.width()) {
            notes.add("the header names " + first.filled() + " of " + first.width()
                    + " columns; if it is a title, see withSkipRows");
        }
        return IntStream.range(0, first.width())
                .mapToObj(column -> {
                    Line.Cell cell = first.cells().get(column);
                    return !settings.hasHeader() || cell.isEmpty()
                            ? generatedName(column)
                            : cell.quoted() || settings.has(CsvSetting.TRIM)
                                    ? cell.text()
                                    : cell.text().strip();
                })
                .toList();
    }

    private static String generatedName(int column) {
        return "f" + column;
    }

    private List<String> distinct(List<String> names) {
        List<String> distinct = FileSchemas.distinct(names);
        for (int i = 0; i < names.size(); i++) {
            if (!names.get(i).equals(distinct.get(i))) {
                notes.add("a second column " + Quoting.quote(names.get(i)) + " is named "
                        + Quoting.quote(distinct.get(i)));
            }
        }
        return distinct;
    }
}
