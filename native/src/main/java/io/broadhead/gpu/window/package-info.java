/// Window functions and windows of time. Rows are first arranged by partition and order. A *position* is a place in
/// that arrangement, and the kernels in `window/` know only positions.
package io.broadhead.gpu.window;
