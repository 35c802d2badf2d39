package io.broadhead;

import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.Table;
import io.broadhead.expr.DataType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/// Lays a table out as text.
final class TextTable {
    /// Stands for the rows or columns that are left out.
    private static final long GAP = -1;

    private static final int HEADER_LINES = 2;
    private static final int GLIMPSED_ROWS = 5;

    /// A column's lines: its name, its type and its values.
    private record Strip(List<String> lines, int width, boolean alignRight) {
        Strip(List<String> lines, boolean alignRight) {
            this(lines, lines.stream().mapToInt(Cells::width).max().orElse(0), alignRight);
        }

        String padded(int line) {
            String padding = " ".repeat(width - Cells.width(lines.get(line)));
            return alignRight ? padding + lines.get(line) : lines.get(line) + padding;
        }
    }

    private TextTable() {}

    static String of(Table table, DisplayOptions options) {
        long[] rows = ends(table.rows(), options.rows());
        List<Strip> strips = LongStream.of(ends(table.columns().size(), options.columns()))
                .mapToObj(column -> column == GAP
                        ? new Strip(Collections.nCopies(HEADER_LINES + rows.length, Cells.CUT), false)
                        : strip(table, (int) column, rows, options.cellWidth()))
                .toList();
        StringJoiner text = new StringJoiner("\n").add(rule(strips, "┌", "┬", "┐"));
        if (!strips.isEmpty()) {
            text.add(line(strips, 0)).add(line(strips, 1)).add(rule(strips, "├", "┼", "┤"));
            IntStream.range(0, rows.length).forEach(row -> text.add(line(strips, HEADER_LINES + row)));
        }
        return text.add(rule(strips, "└", "┴", "┘")).toString();
    }

    /// One line for each column.
    static String glimpse(Table table) {
        int width = DisplayOptions.defaults().cellWidth();
        Strip names = new Strip(
                table.schema().names().stream()
                        .map(name -> Cells.name(name, width))
                        .toList(),
                false);
        Strip types =
                new Strip(table.schema().dtypes().stream().map(Cells::type).toList(), false);
        StringJoiner text = new StringJoiner("\n")
                .add("shape: (" + table.rows() + ", " + table.columns().size() + ")");
        for (int i = 0; i < table.columns().size(); i++) {
            Column column = table.columns().get(i);
            String values = LongStream.range(0, Math.min(table.rows(), GLIMPSED_ROWS))
                    .mapToObj(row -> Cells.value(column, row, width))
                    .collect(Collectors.joining(", "));
            text.add(names.padded(i) + "  " + types.padded(i) + "  " + values
                    + (table.rows() > GLIMPSED_ROWS ? ", " + Cells.CUT : ""));
        }
        return text.toString();
    }

    /// The first and last of `count` indices, `most` in all, with a gap between them if any are left out.
    private static long[] ends(long count, int most) {
        if (count <= most) {
            return LongStream.range(0, count).toArray();
        }
        return Stream.of(
                        LongStream.range(0, Math.ceilDiv(most, 2)),
                        LongStream.of(GAP),
                        LongStream.range(count - most / 2, count))
                .flatMapToLong(part -> part)
                .toArray();
    }

    private static Strip strip(Table table, int index, long[] rows, int width) {
        Column column = table.columns().get(index);
        List<String> lines = new ArrayList<>(
                List.of(Cells.name(table.schema().names().get(index), width), Cells.type(column.type())));
        LongStream.of(rows).forEach(row -> lines.add(row == GAP ? Cells.CUT : Cells.value(column, row, width)));
        DataType type = column.type().decoded();
        return new Strip(
                lines,
                type instanceof DataType.Int
                        || type instanceof DataType.Floating
                        || type instanceof DataType.Decimal
                        || type instanceof DataType.Decimal256);
    }

    private static String line(List<Strip> strips, int line) {
        return strips.stream().map(strip -> strip.padded(line)).collect(Collectors.joining(" │ ", "│ ", " │"));
    }

    private static String rule(List<Strip> strips, String left, String middle, String right) {
        return strips.stream()
                .map(strip -> "─".repeat(strip.width + 2))
                .collect(Collectors.joining(middle, left, right));
    }
}
