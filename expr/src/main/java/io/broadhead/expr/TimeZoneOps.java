package io.broadhead.expr;

import org.jspecify.annotations.Nullable;

/// Time zones. A zone is a region such as `Europe/Berlin`, or an offset such as `+05:30`.
///
/// @param <T> `Expr` or `Series`
public interface TimeZoneOps<T> extends Pipeable<T> {
    /// The same instants in another zone. A timestamp with no zone is taken as UTC, and a null zone leaves UTC's wall
    /// times with none.
    default T convertTimeZone(@Nullable String zone) {
        return call(new Compound.Call("to_timezone").with("timezone", zone == null ? "" : zone));
    }

    /// The same wall times in another zone, or in none if it is null. It raises for one that the zone's clocks repeat
    /// or skip.
    default T replaceTimeZone(@Nullable String zone) {
        return replaceTimeZone(zone, Ambiguous.RAISE, Nonexistent.RAISE);
    }

    /// The same wall times in another zone, with a choice for those that its clocks repeat or skip.
    default T replaceTimeZone(@Nullable String zone, Ambiguous ambiguous, Nonexistent nonexistent) {
        return zone == null
                ? localTimestamp()
                : pipe(self -> self.dt().localTimestamp().dt().assumeTimezone(zone, ambiguous, nonexistent));
    }

    /// As [#replaceTimeZone(String)], for timestamps that have no zone yet.
    default T assumeTimezone(String zone) {
        return assumeTimezone(zone, Ambiguous.RAISE, Nonexistent.RAISE);
    }

    /// As [#replaceTimeZone(String, Ambiguous, Nonexistent)], for timestamps that have no zone yet.
    default T assumeTimezone(String zone, Ambiguous ambiguous, Nonexistent nonexistent) {
        return call(new Compound.Call("assume_timezone")
                .with("timezone", zone)
                .with("ambiguous", ambiguous)
                .with("nonexistent", nonexistent));
    }

    /// The wall times, with no zone.
    default T localTimestamp() {
        return call("local_timestamp");
    }

    /// The seconds by which the wall clock is ahead of UTC, as i32.
    default T utcOffset() {
        return call("utc_offset");
    }

    /// The duration by which the zone's standard time is ahead of UTC.
    default T baseUtcOffset() {
        return call("base_utc_offset");
    }

    /// The duration that daylight saving adds to [#baseUtcOffset].
    default T dstOffset() {
        return call("dst_offset");
    }

    /// Whether daylight saving is in force.
    default T isDst() {
        return call("is_dst");
    }
}
