/// Off-heap buffers, the pool that recycles them, and the budget that each query draws on.
package io.broadhead.engine.memory;
