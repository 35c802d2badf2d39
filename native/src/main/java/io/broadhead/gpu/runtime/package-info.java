/// Java's side of the thin C++ runtime: loading it, buffers, compiled programs and dispatches.
@NullMarked
package io.broadhead.gpu.runtime;

import org.jspecify.annotations.NullMarked;
