package io.broadhead.expr.catalog;

import io.broadhead.expr.Ambiguous;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Nonexistent;
import io.broadhead.expr.Option;
import io.broadhead.expr.TimeUnit;
import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.scalar.Site;
import io.broadhead.expr.time.Resolution;
import java.util.List;

/// Between instants and wall times.
final class ZoneFunctions {
    static final Option AMBIGUOUS = Option.choice("ambiguous", Ambiguous.RAISE);

    private static final TimeRule ZONED = TimeRule.of("a timestamp with a zone", TimeRule.Kind.ZONED);
    private static final DataType MILLISECONDS = DataType.duration(TimeUnit.MILLISECOND);
    private static final Option ZONE = Option.text("timezone", "UTC");

    private ZoneFunctions() {}

    static List<ScalarFunction> all() {
        TimeRule timestamp = TimeRule.TIMESTAMP;
        return List.of(
                TimeRule.of("a timestamp with no zone", TimeRule.Kind.UNZONED)
                        .with(ZONE, AMBIGUOUS, Option.choice("nonexistent", Nonexistent.RAISE))
                        .function(
                                "assume_timezone",
                                "The instant at which a zone's clocks show the value.",
                                call -> DataType.timestamp(
                                        Resolution.unit(call.type(0)),
                                        call.options().text("timezone")),
                                ZoneFunctions::assume),
                timestamp
                        .with(ZONE)
                        .function(
                                "to_timezone",
                                "The same instant in another zone, or in none for empty text.",
                                call -> timestampIn(
                                        Resolution.unit(call.type(0)),
                                        call.options().text("timezone")),
                                site -> site.word(0)),
                timestamp.function(
                        "local_timestamp",
                        "The wall time, with no zone.",
                        call -> DataType.timestamp(Resolution.unit(call.type(0))),
                        site -> {
                            WallClock clock = WallClock.of(site, 0);
                            return clock.counts()
                                    .checked(
                                            "add",
                                            clock.value(),
                                            clock.counts().multiply(clock.offset(), clock.perSecond()));
                        }),
                timestamp.function(
                        "utc_offset",
                        "The seconds by which the wall clock is ahead of UTC.",
                        DataType.INT32,
                        site -> WallClock.of(site, 0).offset()),
                ZONED.function("base_utc_offset", "How far standard time is ahead of UTC.", MILLISECONDS, site -> {
                    WallClock clock = WallClock.of(site, 0);
                    return inMilliseconds(site, clock.counts().subtract(clock.offset(), clock.saving()));
                }),
                ZONED.function(
                        "dst_offset",
                        "What daylight saving adds to that.",
                        MILLISECONDS,
                        site -> inMilliseconds(site, WallClock.of(site, 0).saving())),
                ZONED.function(
                        "is_dst",
                        "Whether daylight saving is in force.",
                        DataType.BOOLEAN,
                        site -> new Counts(site).unequal(WallClock.of(site, 0).saving(), 0)));
    }

    /// An empty `zone` is none.
    static DataType timestampIn(TimeUnit unit, String zone) {
        return new DataType.Timestamp(unit, zone.isEmpty() ? null : zone);
    }

    private static Op inMilliseconds(Site site, Op seconds) {
        return new Counts(site).multiply(seconds, TimeUnit.MILLISECOND.perSecond());
    }

    private static Op assume(Site site) {
        WallClock clock = WallClock.of(site, 0);
        return new WallTime(site, clock.second(), clock.fraction())
                .instant(
                        site.options().choice("ambiguous", Ambiguous.class),
                        site.options().choice("nonexistent", Nonexistent.class));
    }
}
