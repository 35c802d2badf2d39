/// Plans the expressions that are not row-wise: aggregates beside rows, window functions, and columns that
/// are filtered or reordered. Each becomes a hidden column of a `Window` step, which the row-wise rest
/// reads.
package io.broadhead.lazy.window;
