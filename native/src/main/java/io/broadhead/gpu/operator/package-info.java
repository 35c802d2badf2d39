/// Runs a stage's kernels over a table, a piece at a time: binds its columns, plans the dispatches and reads
/// back the result.
@NullMarked
package io.broadhead.gpu.operator;

import org.jspecify.annotations.NullMarked;
