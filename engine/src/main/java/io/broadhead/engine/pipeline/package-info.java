/// Pushes a scan's morsels through fused stages and into a sink, on all workers.
package io.broadhead.engine.pipeline;
