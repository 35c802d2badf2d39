/// The queries, each in Broadhead's DSL and in SQL. Polars' are in `benchmarks/polars`. They are written as a user
/// would write them: tables are joined as the question names them, and the optimizer does the rest.
@NullMarked
package io.broadhead.benchmarks.queries;

import org.jspecify.annotations.NullMarked;
