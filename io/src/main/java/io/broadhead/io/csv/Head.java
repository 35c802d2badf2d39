package io.broadhead.io.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.broadhead.expr.FileException;
import io.broadhead.io.text.TextInput;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/// The first records of a text as one dialect cuts them, and how much they look like a table.
final class Head {
    private static final int MOST_LINES = 40;
    private static final int ENOUGH_BYTES = 32 << 10;
    private static final int FEWEST_LINES = 6;

    private final Dialect dialect;
    private final List<Line> lines = new ArrayList<>();
    /// The lines that are not blank.
    private final List<Line> records;
    private final Classifier classifier;
    private final int titles;
    private boolean damaged;

    /// @param findsTitles whether lines may be taken for titles above a header
    Head(TextInput input, long start, Dialect dialect, Classifier classifier, boolean findsTitles) {
        this.dialect = dialect;
        this.classifier = classifier;
        try (LineReader reader = new LineReader(input, start, dialect)) {
            int seen = 0;
            while (seen < (reader.position() - start < ENOUGH_BYTES ? MOST_LINES : FEWEST_LINES)
                    && reader.next() instanceof Line line) {
                seen += line.isBlank() ? 0 : 1;
                if (!line.isBlank() || lines.isEmpty() || !lines.getLast().isBlank()) {
                    lines.add(line);
                }
            }
        } catch (FileException failure) {
            // This may be the wrong dialect. If it is the right one, the failure comes again when rows are read.
            damaged = true;
        }
        this.records = lines.stream().filter(line -> !line.isBlank()).toList();
        this.titles = findsTitles
                ? IntStream.range(1, records.size())
                        .filter(this::isHeaderBelowTitles)
                        .findFirst()
                        .orElse(0)
                : 0;
    }

    Dialect dialect() {
        return dialect;
    }

    List<Line> titles() {
        return records.subList(0, titles);
    }

    /// The header, if there is one, and the rows.
    List<Line> table() {
        return records.subList(titles, records.size());
    }

    int width() {
        return records.isEmpty() ? 0 : table().getFirst().width();
    }

    /// Whether it has several columns, and every row has them all.
    boolean isRegular() {
        return !damaged && width() > 1 && (all(table(), line -> line.width() == width()) || rowsEndWithSeparator());
    }

    /// Whether each line but the first has one more field, with nothing in it.
    boolean rowsEndWithSeparator() {
        return width() > 1
                && table().size() > 1
                && all(
                        table().subList(1, table().size()),
                        line -> line.width() == width() + 1
                                && line.cells().getLast().isEmpty());
    }

    /// Whether most records have several fields.
    boolean splitsMostLines() {
        return 2 * records.stream().filter(line -> line.width() > 1).count() > records.size();
    }

    /// Whether a space follows each separator of the header and of the first row, unless a quote does.
    boolean isSpaced() {
        List<Line.Cell> later = table().stream()
                .limit(2)
                .flatMap(line -> line.cells().stream().skip(1))
                .toList();
        return later.stream().anyMatch(cell -> !cell.quoted() && !cell.isEmpty())
                && all(
                        later,
                        cell -> cell.quoted()
                                || cell.text().isEmpty()
                                || cell.text().startsWith(" "));
    }

    /// The share of values that are numbers, Booleans or times.
    double typedShare() {
        return table().stream()
                .flatMap(line -> line.cells().stream())
                .mapToInt(cell -> isTyped(cell) ? 1 : 0)
                .average()
                .orElse(0);
    }

    /// Skipping a line that is really the header would make a header of a row. So the lines above must be unlike the
    /// table, and the header must be set off from them by an empty line or their `#`, or from its rows by types.
    private boolean isHeaderBelowTitles(int index) {
        Line header = records.get(index);
        int width = header.width();
        List<Line> rows = records.subList(index + 1, records.size());
        Line above = lines.get(lines.indexOf(header) - 1);
        boolean setOff = above.filled() == 0
                || all(records.subList(0, index), line -> line.width() != width && line.isComment());
        if (width < 2
                || header.filled() < Math.max(2, width - 1)
                || !all(records.subList(0, index), line -> isTitle(line, width, setOff))
                || 2 * rows.stream().filter(row -> row.width() == width).count() < rows.size()) {
            return false;
        }
        boolean allText = header.cells().stream().noneMatch(this::isTyped);
        return allText && (setOff || IntStream.range(0, width).anyMatch(column -> isTypedIn(rows, column)));
    }

    /// Spreadsheets pad a title with separators to the table's width.
    private static boolean isTitle(Line line, int width, boolean setOff) {
        if (line.width() != width) {
            return line.width() < width || setOff || line.isComment();
        }
        return 2 * line.filled() <= width && (setOff || line.filled() < width - 1);
    }

    private boolean isTypedIn(List<Line> rows, int column) {
        return 2
                        * rows.stream()
                                .filter(row -> column < row.width()
                                        && isTyped(row.cells().get(column)))
                                .count()
                > rows.size();
    }

    private boolean isTyped(Line.Cell cell) {
        byte[] text = cell.text().strip().getBytes(UTF_8);
        return text.length > 0 && classifier.classify(text, 0, text.length) != 0;
    }

    private static <T> boolean all(List<T> list, Predicate<T> test) {
        return list.stream().allMatch(test);
    }
}
