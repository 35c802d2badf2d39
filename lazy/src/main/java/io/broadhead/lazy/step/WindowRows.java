package io.broadhead.lazy.step;

import static java.util.Objects.requireNonNull;

import io.broadhead.expr.DataType;
import io.broadhead.expr.Schema;
import io.broadhead.expr.typed.Term;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Gives the rows of each window in turn, ascending by time, so that a row appears once for each window
/// that holds it.
///
/// Windows on a grid come by partition and then by time, and only if they hold a row. Those of a period
/// come one for each row, in the rows' order.
///
/// @param parts the names of the columns that are appended
/// @param calls if not null, each window of a grid gives only its first row, with these aggregates appended
/// @param label what the user wrote for the times
public record WindowRows(
        Step input,
        List<String> partitionBy,
        String time,
        Windows windows,
        SortedMap<Part, String> parts,
        @Nullable List<Window.Call> calls,
        String label)
        implements TableStep {
    /// What can be told of each row's window.
    public enum Part {
        /// Its number, from 0.
        ID,
        /// False on the one row that stands for an empty window.
        MEMBER,
        /// The time of its first row, or of the row that it belongs to.
        ANCHOR,
        START,
        END
    }

    /// The boundaries of windows over integers are i64.
    public DataType type(Part part) {
        DataType times = input.schema().dtype(time);
        return switch (part) {
            case ID -> DataType.INT32;
            case MEMBER -> DataType.BOOLEAN;
            case ANCHOR -> times;
            case START, END -> times.decoded() instanceof DataType.Int ? DataType.INT64 : times.decoded();
        };
    }

    public List<Window.Call> aggregates() {
        return calls == null ? List.of() : calls;
    }

    public Term column(Part part) {
        return new Term.Column(requireNonNull(parts.get(part)), type(part));
    }

    @Override
    public Schema schema() {
        Schema schema = input.schema();
        for (Map.Entry<Part, String> part : parts.entrySet()) {
            schema = Schemas.plus(schema, part.getValue(), type(part.getKey()));
        }
        for (Window.Call call : aggregates()) {
            schema = Schemas.plus(schema, call.name(), call.type());
        }
        return schema;
    }

    @Override
    public Step withInput(Step rows) {
        return new WindowRows(rows, partitionBy, time, windows, parts, calls, label);
    }

    @Override
    public Set<String> reads() {
        return Stream.of(
                        partitionBy.stream(),
                        Stream.of(time),
                        aggregates().stream().flatMap(call -> call.operands().stream()))
                .<String>flatMap(names -> names)
                .collect(Collectors.toSet());
    }

    @Override
    public TableStep keeping(Set<String> needed) {
        SortedMap<Part, String> kept = new TreeMap<>(parts);
        kept.values().retainAll(needed);
        return new WindowRows(
                input,
                partitionBy,
                time,
                windows,
                kept,
                calls == null
                        ? null
                        : calls.stream()
                                .filter(call -> needed.contains(call.name()))
                                .toList(),
                label);
    }

    /// A condition on the keys drops whole partitions.
    @Override
    public boolean commutesWith(Term condition) {
        return partitionBy.containsAll(condition.columns());
    }

    @Override
    public String describe() {
        return "rows of windows along " + label + Window.over(partitionBy)
                + switch (windows) {
                    case Grid grid -> ", " + grid.period() + " every " + grid.every();
                    case Frame.Period period -> ", " + period.period() + " for each row";
                }
                + aggregates().stream().map(call -> ", " + call.describe()).collect(Collectors.joining());
    }
}
