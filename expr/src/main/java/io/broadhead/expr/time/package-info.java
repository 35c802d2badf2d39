/// Durations such as `1mo2d`, and how they move and round dates and timestamps in their time zones.
package io.broadhead.expr.time;
