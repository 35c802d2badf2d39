package io.broadhead.expr.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.broadhead.expr.LimitException;
import io.broadhead.expr.body.Keywords;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;

/// Builds the Aho-Corasick automaton that [Keywords] runs.
public final class WordAutomaton {
    private static final long MOST_BYTES = 256 << 20;
    private static final Recent<Source, byte[]> RECENT =
            new Recent<>(source -> new WordAutomaton(source).table.array());

    private record Source(List<String> words, List<String> replacements, boolean ignoreCase) {}

    private final ByteBuffer table;
    private final int[] columns = new int[Keywords.UNITS];
    private final int rowBytes;

    /// The table for some words, none of them empty, with a replacement for each or for none.
    ///
    /// @param ignoreCase whether ASCII letters match in either case
    public static byte[] of(List<String> words, List<String> replacements, boolean ignoreCase) {
        return RECENT.get(new Source(words, replacements, ignoreCase));
    }

    private WordAutomaton(Source source) {
        List<byte[]> words =
                source.words().stream().map(word -> word.getBytes(UTF_8)).toList();
        rowBytes = assignColumns(words, source.ignoreCase());
        long rows = 1 + words.stream().mapToLong(word -> word.length).sum();
        long size = Keywords.ROOT
                + rows * rowBytes
                + (long) Keywords.ENTRY_BYTES * words.size()
                + source.replacements().stream()
                        .mapToLong(text -> text.getBytes(UTF_8).length)
                        .sum();
        if (size > MOST_BYTES) {
            throw new LimitException("the automaton for " + words.size() + " words would take more than 256 MiB");
        }
        table = ByteBuffer.allocate((int) size + Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        Arrays.stream(columns).forEach(table::putInt);
        table.position(Keywords.ROOT + rowBytes);
        for (int i = 0; i < words.size(); i++) {
            add(
                    words.get(i),
                    source.replacements().isEmpty() ? "" : source.replacements().get(i));
        }
        link();
    }

    /// Bytes that no word holds share the first column of transitions. Gives the size of a row.
    private int assignColumns(List<byte[]> words, boolean ignoreCase) {
        Arrays.fill(columns, Integer.BYTES);
        int next = 2 * Integer.BYTES;
        for (byte[] word : words) {
            for (byte unit : word) {
                if (columns[unit & 0xFF] == Integer.BYTES) {
                    boolean twin = ignoreCase && unit > 0 && Character.isLetter(unit);
                    columns[unit & 0xFF] = next;
                    columns[(twin ? unit ^ ('a' - 'A') : unit) & 0xFF] = next;
                    next += Integer.BYTES;
                }
            }
        }
        return next;
    }

    private void add(byte[] word, String replacement) {
        int row = Keywords.ROOT;
        for (byte unit : word) {
            int cell = row + columns[unit & 0xFF];
            if (table.getInt(cell) == 0) {
                table.putInt(cell, table.position()).position(table.position() + rowBytes);
            }
            row = table.getInt(cell);
        }
        if (table.getInt(row) == 0) {
            byte[] text = replacement.getBytes(UTF_8);
            table.putInt(row, table.position())
                    .putInt(word.length)
                    .putInt(0)
                    .putInt(text.length)
                    .put(text);
        }
    }

    /// Fills in the missing transitions and entries of each row from its longest suffix, which is nearer to the root.
    private void link() {
        record Pending(int row, int suffix) {}
        for (Deque<Pending> queue = new ArrayDeque<>(List.of(new Pending(Keywords.ROOT, Keywords.ROOT)));
                !queue.isEmpty(); ) {
            Pending next = queue.remove();
            int entry = table.getInt(next.row());
            table.putInt(entry == 0 ? next.row() : entry + Keywords.SHORTER, table.getInt(next.suffix()));
            for (int column = Integer.BYTES; column < rowBytes; column += Integer.BYTES) {
                int fallback = next.row() == Keywords.ROOT ? Keywords.ROOT : table.getInt(next.suffix() + column);
                int child = table.getInt(next.row() + column);
                if (child == 0) {
                    table.putInt(next.row() + column, fallback);
                } else {
                    queue.add(new Pending(child, fallback));
                }
            }
        }
    }
}
