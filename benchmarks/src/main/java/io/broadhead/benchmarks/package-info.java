/// The driver behind `bin/bench`. It starts each engine in a process of its own, checks every result, and
/// reports.
@NullMarked
package io.broadhead.benchmarks;

import org.jspecify.annotations.NullMarked;
