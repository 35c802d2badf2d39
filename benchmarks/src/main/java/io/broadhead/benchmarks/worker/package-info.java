/// The processes that run the queries on Broadhead and on DuckDB. Polars' is `benchmarks/polars/worker.mjs`.
@NullMarked
package io.broadhead.benchmarks.worker;

import org.jspecify.annotations.NullMarked;
