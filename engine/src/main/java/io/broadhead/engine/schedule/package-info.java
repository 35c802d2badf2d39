/// Spreads a query's work over threads, and stops it on a failure or an interrupt.
package io.broadhead.engine.schedule;
