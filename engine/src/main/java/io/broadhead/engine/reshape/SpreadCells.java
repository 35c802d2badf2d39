package io.broadhead.engine.reshape;

import static java.util.Objects.requireNonNull;

import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.partition.GroupIds;
import io.broadhead.engine.schedule.Context;
import io.broadhead.engine.sort.Gather;
import io.broadhead.expr.ComputeException;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.grammar.Printer;
import io.broadhead.expr.grammar.Quoting;
import io.broadhead.lazy.step.Spread;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Runs a [Spread]: finds the row of each cell in one pass, and then gathers the values.
public final class SpreadCells {
    private final Table table;
    private final Spread step;
    private final List<Scalar> labels;
    private final GroupIds rows;

    /// The group of each label, and then that of each row's `on`. The labels' groups are therefore the lowest.
    private final int[] codes;

    private SpreadCells(Table table, Spread step, Context context) {
        this.table = table;
        this.step = step;
        this.labels = step.cells().stream().map(Spread.Cell::label).distinct().toList();
        this.rows = GroupIds.of(table, step.index(), context);
        Table on = table.select(List.of(step.on()));
        Column wanted = Column.ofBoxed(
                on.schema().dtypes().getFirst(),
                labels.size(),
                i -> labels.get((int) i).value());
        Table both = Table.concat(on.schema(), List.of(new Table(on.schema(), List.of(wanted), labels.size()), on));
        this.codes = GroupIds.of(both, on.schema().names(), context).ids();
    }

    public static Table of(Table table, Spread step, Context context) {
        try (MemoryBudget scratch = context.memory().child()) {
            return new SpreadCells(table, step, context.with(scratch)).gather(context, scratch);
        }
    }

    private Table gather(Context context, MemoryBudget scratch) {
        Map<Scalar, int[]> sources = sources(scratch);
        Map<String, Column> values = new HashMap<>();
        for (Spread.Cell cell : step.cells()) {
            values.computeIfAbsent(
                    cell.value(),
                    name -> new Column(
                            table.column(name).type(),
                            List.of(table.column(name).contiguous(context.with(scratch)))));
        }
        Context each = step.cells().size() < context.threads() ? context : context.onOneThread();
        List<Column> columns = new ArrayList<>(Gather.rows(table.select(step.index()), rows.firstRows(), context)
                .columns());
        columns.addAll(context.map(step.cells().size(), i -> {
            Spread.Cell cell = step.cells().get(i);
            return Gather.column(
                    requireNonNull(values.get(cell.value())), requireNonNull(sources.get(cell.label())), each);
        }));
        return new Table(step.schema(), columns, rows.count());
    }

    /// For each label, the input row of each row of the result.
    private Map<Scalar, int[]> sources(MemoryBudget memory) {
        int count = Arrays.stream(codes, 0, labels.size()).max().orElse(-1) + 1;
        memory.reserve((long) Integer.BYTES * count * rows.count());
        int[][] sources = new int[count][rows.count()];
        for (int[] column : sources) {
            Arrays.fill(column, Gather.NULL);
        }
        int[] ids = rows.ids();
        for (int row = 0; row < ids.length; row++) {
            int code = codes[labels.size() + row];
            if (code < count) {
                if (sources[code][ids[row]] != Gather.NULL) {
                    throw twoValues(row);
                }
                sources[code][ids[row]] = row;
            }
        }
        return IntStream.range(0, labels.size()).boxed().collect(Collectors.toMap(labels::get, i -> sources[codes[i]]));
    }

    private ComputeException twoValues(int row) {
        String cell = Stream.concat(step.index().stream(), Stream.of(step.on()))
                .map(name -> Quoting.quote(name) + " is "
                        + Printer.value(Scalar.of(
                                table.schema().dtype(name), table.column(name).get(row))))
                .collect(Collectors.joining(" and "));
        List<String> values = step.cells().stream()
                .map(Spread.Cell::value)
                .distinct()
                .map(Quoting::quote)
                .toList();
        return new ComputeException("a pivot has two values of " + String.join(", ", values) + " where " + cell
                + "; reduce them, as with agg(Expr::sum)");
    }
}
