package io.broadhead.engine.source;

/// Numbers the rows of a source of many files. A number holds the file above the row within it, so numbers still
/// increase, and no file waits for those before it to be counted.
public final class RowNumbers {
    public static final int MOST_FILES = 1 << 22;

    private static final int ROW_BITS = 40;

    private RowNumbers() {}

    public static long of(int file, long row) {
        return ((file + 1L) << ROW_BITS) + row;
    }

    /// The file that a number names, which is negative if it only counts rows.
    public static int file(long number) {
        return (int) (number >> ROW_BITS) - 1;
    }

    public static long row(long number) {
        return file(number) < 0 ? number : number & ((1L << ROW_BITS) - 1);
    }

    /// A row of any source, for a message that cannot ask the source for the file's name.
    public static String describe(long number) {
        return "row " + row(number) + (file(number) < 0 ? "" : " of file " + file(number));
    }
}
