package io.broadhead.gpu.operator;

import static java.util.Objects.requireNonNull;

import io.broadhead.expr.scalar.Spans;
import io.broadhead.expr.typed.Term;
import io.broadhead.gpu.runtime.Buffer;
import io.broadhead.gpu.runtime.Count;
import io.broadhead.gpu.runtime.Work;
import io.broadhead.gpu.table.DeviceColumn;
import io.broadhead.gpu.table.DeviceTable;
import io.broadhead.gpu.table.Dictionary;
import io.broadhead.gpu.table.Inputs;
import io.broadhead.gpu.table.Picks;
import io.broadhead.gpu.table.Storage;
import io.broadhead.gpu.table.Stored;
import io.broadhead.lazy.step.Output;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/// Cuts out of terms each largest part that reads one column of encoded strings and nothing else, and computes it once
/// for each entry. A part that can fail stays, since only a row that uses it may raise.
final class PerEntry {
    /// A filter may drop most rows, so the dictionary must be much the smaller.
    private static final int FEWEST_ROWS_PER_ENTRY = 16;

    private final DeviceTable input;
    private final Set<String> encoded;
    private final Map<Term, Output> parts = new LinkedHashMap<>();

    /// @param read the columns that the terms read
    PerEntry(DeviceTable input, List<Term.Column> read) {
        this.input = input;
        int rows = input.rows().most();
        this.encoded = read.stream()
                .filter(column -> rows >= Inputs.ROWS_WORTH_A_PROGRAM && Spans.hold(column.type()))
                .map(Term.Column::name)
                .filter(name -> input.column(name).stored().dictionary() instanceof Dictionary dictionary
                        && dictionary.size() <= rows / FEWEST_ROWS_PER_ENTRY)
                .collect(Collectors.toSet());
    }

    /// The term with a column of [#withParts] in place of each such part.
    Term cut(Term term) {
        if (encoded.isEmpty() || !(term instanceof Term.Apply call)) {
            return term;
        }
        Set<String> read = call.columns();
        if (read.size() != 1 || !encoded.containsAll(read) || call.canFail()) {
            return new Term.Apply(
                    call.function(), call.arguments().stream().map(this::cut).toList(), call.type());
        }
        String name = Output.freshName(
                "(per entry " + parts.size() + ")", input.schema().names());
        return parts.computeIfAbsent(call, _ -> new Output(name, call)).reference();
    }

    boolean hasParts() {
        return !parts.isEmpty();
    }

    /// The input, and a column for each part that has been cut.
    DeviceTable withParts(Work work) {
        Map<String, List<Output>> byColumn = parts.values().stream()
                .collect(Collectors.groupingBy(
                        part -> part.term().columns().iterator().next()));
        DeviceTable table = input;
        for (Map.Entry<String, List<Output>> column : byColumn.entrySet()) {
            table = table.beside(compute(work, column.getKey(), column.getValue()));
        }
        return table;
    }

    /// Each row picks the result of its entry, so no value moves.
    private DeviceTable compute(Work work, String name, List<Output> outputs) {
        DeviceColumn column = input.column(name);
        Stored stored = column.stored();
        Dictionary dictionary = requireNonNull(stored.dictionary());
        int size = dictionary.size();
        Storage values = stored.entriesAsColumn();
        Picks withNull = column.mayHaveNulls() ? entriesAndNull(work, size) : null;
        DeviceTable entries = new DeviceTable(
                input.schema().select(List.of(name)),
                List.of(new DeviceColumn(column.type(), values, withNull)),
                withNull == null ? Count.of(size) : withNull.count());
        return new Projection(List.of(), outputs).run(work, entries).pick(work, entryOfEachRow(work, column, size));
    }

    /// A null counts as one more entry, after the last.
    private static Picks entriesAndNull(Work work, int size) {
        return new Picks(Picks.padded(work, Count.of(size), size + 1).rows(), Count.of(size + 1), true);
    }

    private Picks entryOfEachRow(Work work, DeviceColumn column, int size) {
        Count rows = input.rows();
        Buffer entries = column.mayHaveNulls()
                ? column.followCodes(work, rows, Buffer.NONE, size)
                : column.gathered(work, rows).stored().values();
        return new Picks(entries, rows, false);
    }
}
