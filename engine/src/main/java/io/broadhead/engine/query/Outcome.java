package io.broadhead.engine.query;

import io.broadhead.engine.column.Table;
import io.broadhead.engine.device.Target;
import java.time.Duration;
import java.util.List;

/// A query's result, and what each operator did, from the scan up.
public record Outcome(Table table, List<Report> reports) {
    /// One operator's work.
    public record Report(String description, Target target, long rows, Duration time) {}
}
