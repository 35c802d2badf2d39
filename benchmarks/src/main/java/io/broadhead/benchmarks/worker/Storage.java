package io.broadhead.benchmarks.worker;

/// Where a query finds its rows.
public enum Storage {
    /// The engine's own tables, loaded before the clock starts.
    MEMORY,
    /// The file, opened anew by each run.
    PARQUET
}
