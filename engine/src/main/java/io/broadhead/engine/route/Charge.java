package io.broadhead.engine.route;

/// A workload on some rows. A row counts once for each column or key that the work reads.
public record Charge(Workload workload, double rows) {}
