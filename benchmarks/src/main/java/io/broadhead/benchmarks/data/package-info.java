/// Generates the benchmarks' data.
@NullMarked
package io.broadhead.benchmarks.data;

import org.jspecify.annotations.NullMarked;
