/// JMH benchmarks of single kernels, in nanoseconds per row on one thread.
@NullMarked
package io.broadhead.benchmarks.kernels;

import org.jspecify.annotations.NullMarked;
