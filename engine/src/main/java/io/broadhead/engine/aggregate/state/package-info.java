/// The aggregates whose states are of a fixed size and merge, but that no fused kernel updates.
package io.broadhead.engine.aggregate.state;
