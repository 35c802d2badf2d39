/// The aggregates that need all of a group's values at once.
package io.broadhead.engine.aggregate.holistic;
