/// Single functions, each as Broadhead, DuckDB, Polars and pyarrow spell it.
@NullMarked
package io.broadhead.benchmarks.functions;

import org.jspecify.annotations.NullMarked;
