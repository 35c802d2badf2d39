package io.broadhead;

import io.broadhead.expr.InvalidQueryException;

/// How much of a frame is shown as text. What does not fit is cut from the middle, or from a value's end.
///
/// @param cellWidth the most characters of a name or a string; numbers and times are never cut
public record DisplayOptions(int rows, int columns, int cellWidth) {
    public DisplayOptions {
        if (rows < 0 || columns < 1 || cellWidth < 1) {
            throw new InvalidQueryException("a table shows at least 0 rows, 1 column and 1 character, not " + rows
                    + ", " + columns + " and " + cellWidth);
        }
    }

    /// Ten rows, twelve columns and 32 characters.
    public static DisplayOptions defaults() {
        return new DisplayOptions(10, 12, 32);
    }

    public DisplayOptions withRows(int most) {
        return new DisplayOptions(most, columns, cellWidth);
    }

    public DisplayOptions withColumns(int most) {
        return new DisplayOptions(rows, most, cellWidth);
    }

    public DisplayOptions withCellWidth(int most) {
        return new DisplayOptions(rows, columns, most);
    }
}
