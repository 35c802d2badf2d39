package io.broadhead.benchmarks.queries;

import io.broadhead.LazyFrame;

/// Where a query finds its tables.
public interface Tables {
    LazyFrame get(String name);
}
