package io.broadhead.engine.source;

import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.expr.Schema;
import io.broadhead.expr.typed.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;

/// A table in memory, as a source.
public record TableSource(Table table) implements Source {
    private static final int MORSEL_ROWS = 1 << 17;

    /// Tests set this, to get many morsels and threads out of few rows.
    private static final String MORSEL_ROWS_PROPERTY = "broadhead.test.morselRows";

    /// The most rows in one thread's task.
    public static int morselRows() {
        return Integer.getInteger(MORSEL_ROWS_PROPERTY, MORSEL_ROWS);
    }

    public static boolean isCutForTests() {
        return System.getProperty(MORSEL_ROWS_PROPERTY) != null;
    }

    @Override
    public Schema schema() {
        return table.schema();
    }

    @Override
    public String describe() {
        return "frame of " + table.rows() + " rows";
    }

    @Override
    public long estimatedRows() {
        return table.rows();
    }

    @Override
    public OptionalDouble estimatedDistinct(String column) {
        return isAtHand(column) ? OptionalDouble.of(Estimates.distinct(table.column(column))) : OptionalDouble.empty();
    }

    @Override
    public OptionalDouble estimatedShare(List<Term> conditions) {
        return conditions.stream().flatMap(term -> term.columns().stream()).allMatch(this::isAtHand)
                ? OptionalDouble.of(Estimates.share(table, conditions))
                : OptionalDouble.empty();
    }

    @Override
    public boolean isKey(String column) {
        return isAtHand(column) && Estimates.increases(table.column(column));
    }

    /// No estimate is worth fetching a column from a GPU.
    private boolean isAtHand(String column) {
        return !table.column(column).isOnlyOnDevice();
    }

    @Override
    public Scan open(Schema columns, List<Term> hints, MemoryBudget memory) {
        Table selected = table.select(columns.names());
        List<Scan.Morsel> morsels = cut(selected);
        return new Scan() {
            @Override
            public List<Morsel> morsels() {
                return morsels;
            }

            @Override
            public Reader newReader() {
                return new TableReader(selected, morsels);
            }
        };
    }

    /// Ends morsels where the first column's chunks end if it can, so that results are not cut ever finer.
    public static List<Scan.Morsel> cut(Table table) {
        List<Scan.Morsel> morsels = new ArrayList<>();
        int most = morselRows();
        long start = 0;
        while (start < table.rows()) {
            long end = Math.min(table.rows(), start + most);
            if (end < table.rows() && !table.columns().isEmpty()) {
                Column first = table.columns().getFirst();
                long boundary = first.start(first.chunkOf(end));
                end = boundary > start ? boundary : end;
            }
            morsels.add(new Scan.Morsel(start, end - start));
            start = end;
        }
        return morsels;
    }

    @Override
    public boolean seemsAscending(String column) {
        return isAtHand(column) && Estimates.seemsAscending(table.column(column));
    }
}
