package io.broadhead.engine.query;

import io.broadhead.engine.column.Table;
import io.broadhead.engine.device.Target;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/// A query's result, and what each operator did, from the scan up.
public record Outcome(Table table, List<Report> reports) {
    /// One operator's work.
    public record Report(String description, Target target, long rows, Duration time) {}

    /// The same, with a remark on the last operator if there are reports.
    Outcome noting(String note) {
        if (reports.isEmpty()) {
            return this;
        }
        List<Report> noted = new ArrayList<>(reports);
        Report last = noted.removeLast();
        noted.add(new Report(last.description + " (" + note + ")", last.target, last.rows, last.time));
        return new Outcome(table, List.copyOf(noted));
    }
}
