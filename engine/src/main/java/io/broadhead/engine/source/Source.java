package io.broadhead.engine.source;

import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.expr.Schema;
import io.broadhead.expr.typed.Term;
import io.broadhead.lazy.scan.FieldPath;
import io.broadhead.lazy.scan.ScanSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/// Rows that the engine can read, any number of times and from any thread.
public interface Source extends ScanSource {
    @Override
    default Source needingOnly(Set<FieldPath> fields) {
        return this;
    }

    /// A number of rows, and the nulls among them by column.
    record Counts(long rows, Map<String, Long> nulls) {}

    /// How many rows it has now and how many nulls these columns have, if all that is certain without reading any.
    default Optional<Counts> counts(List<String> columns) {
        return Optional.empty();
    }

    /// Whether its scans [offer a column's pages][Scan#pages]. It opens no file.
    default boolean offersPages(String column) {
        return false;
    }

    /// Starts one reading.
    ///
    /// @param columns some of the source's columns, perhaps none; readers number them in this order
    /// @param hints conditions by which morsels may be left out; the engine still applies them to every row
    /// @param memory where buffers come from; it takes back whatever is not closed when the query ends
    Scan open(Schema columns, List<Term> hints, MemoryBudget memory);
}
