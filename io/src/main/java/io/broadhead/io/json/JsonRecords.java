package io.broadhead.io.json;

import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.io.text.Records;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/// A block's rows. A block ends just before the brace that opens a row, where parsing stops by itself: within a row
/// that brace is an error, and the same one however the text was cut.
final class JsonRecords implements Records {
    private static final String AFTER_ROW = "a comma or ] after a row";

    private final boolean inArray;
    private final Tree tree;
    private final LongSupplier mostRows;
    private final Brackets brackets;
    private boolean last;
    private boolean finished;
    private @Nullable Flaw flaw;

    /// @param inArray whether the rows are the elements of an array that was opened before the text
    /// @param mostRows how many rows of the next block are wanted
    JsonRecords(boolean inArray, Tree tree, LongSupplier mostRows, MemoryBudget memory) {
        this.inArray = inArray;
        this.tree = tree;
        this.mostRows = mostRows;
        this.brackets = new Brackets(memory);
    }

    @Override
    public void mark(byte[] text, int from, int to) {
        if (inArray) {
            brackets.mark(text, from, to);
        }
    }

    @Override
    public int cut(byte[] text, int from, int to, boolean isLast) {
        last = isLast;
        if (isLast) {
            return to;
        }
        if (!inArray) {
            int row = lastRowOnNewLine(text, from, to);
            if (row > from) {
                return row;
            }
            brackets.mark(text, from, to);
        }
        return brackets.lastRow(text, from, to);
    }

    /// No string holds a line feed, and only between rows does an object follow another without a comma. So a line
    /// feed between two braces shows where a row starts, whatever came before.
    private static int lastRowOnNewLine(byte[] text, int from, int to) {
        for (int brace = to - 1; brace > from; brace--) {
            if (text[brace] == '{') {
                int before = brace - 1;
                boolean newLine = false;
                for (; before > from && Tokens.isSpace(text[before]); before--) {
                    newLine |= text[before] == '\n';
                }
                if (newLine && text[before] == '}') {
                    return brace;
                }
            }
        }
        return from;
    }

    @Override
    public int index(byte[] text, int from, int to, boolean unfinished) {
        tree.clear();
        flaw = null;
        finished = false;
        if (last) {
            text[to] = 0;
        }
        try {
            if (last || from < to) {
                finished = parse(text, from, to) && last;
            }
        } catch (Flaw found) {
            flaw = found;
        }
        last = false;
        return tree.rows.size();
    }

    /// Says whether all the rows were wanted.
    private boolean parse(byte[] text, int from, int to) {
        Tokens tokens = new Tokens(text, last ? to : -1);
        Parser parser = new Parser(text, tokens, tree);
        int at = tokens.pastSpace(from);
        boolean closed = inArray && text[at] == ']';
        // The last block of an array has to reach the closing bracket.
        for (long left = mostRows.getAsLong(); !closed && (at < to || (inArray && last)); left--) {
            if (left == 0) {
                return false;
            }
            at = tokens.pastSpace(parser.row(at));
            closed = inArray && text[at] == ']';
            if (inArray && !closed) {
                at = tokens.pastSpace(tokens.pastMark(at, ',', AFTER_ROW));
            }
        }
        if (closed && !(last && tokens.pastSpace(at + 1) == to)) {
            throw tokens.unexpected(tokens.pastSpace(at + 1), "nothing after the array");
        }
        return true;
    }

    /// The node whose entries are the rows.
    Node rows() {
        return tree.rows;
    }

    /// What is wrong after the last row.
    @Nullable
    Flaw flaw() {
        return flaw;
    }

    /// Whether the text's last row is among the rows.
    boolean finished() {
        return finished;
    }
}
