package io.broadhead.io.csv;

import java.util.List;

/// A record at the start of a text, as strings.
///
/// @param start where it starts in the text
/// @param next where the line after it starts
record Line(List<Cell> cells, long start, long next) {
    record Cell(String text, boolean quoted, boolean utf8) {
        boolean isEmpty() {
            return !quoted && text.isBlank();
        }
    }

    int width() {
        return cells.size();
    }

    long filled() {
        return cells.stream().filter(cell -> !cell.text.isBlank()).count();
    }

    /// Whether it has no separator and no value.
    boolean isBlank() {
        return width() == 1 && cells.getFirst().isEmpty();
    }

    boolean isComment() {
        return cells.getFirst().text().startsWith("#");
    }
}
