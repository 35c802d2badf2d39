package io.broadhead.expr.time;

import io.broadhead.expr.DataType;
import io.broadhead.expr.body.Calendars;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/// A time zone's offsets as a table, for any second since 1970 that fits 64 bits. Offsets are in seconds,
/// and a wall
/// time is an instant plus its offset.
public final class Zone {
    private static final long DAY = Calendars.SECONDS_PER_DAY;

    /// The calendar, and so every recurring rule, repeats after 400 years. The table ends one such cycle past
    /// 2100.
    private static final long CYCLE = Calendars.DAYS_PER_ERA * DAY;

    private static final long START = Instant.parse("1800-01-01T00:00:00Z").getEpochSecond();
    private static final long END = Instant.parse("2100-01-01T00:00:00Z").getEpochSecond() + CYCLE;
    private static final int BUCKET_BITS = 23;
    private static final Map<ZoneId, Zone> REGIONS = new ConcurrentHashMap<>();

    /// Each period of one offset lasts until its end, and the last for ever.
    private final long[] ends;

    private final int[] offsets;

    /// The period in which each stretch of about three months starts.
    private final int[] buckets;

    private Zone(ZoneRules rules) {
        List<ZoneOffsetTransition> changes = Stream.iterate(
                        rules.nextTransition(Instant.ofEpochSecond(START)),
                        change -> change != null && change.toEpochSecond() < END,
                        change -> rules.nextTransition(change.getInstant()))
                .toList();
        ends = LongStream.concat(
                        changes.stream().mapToLong(ZoneOffsetTransition::toEpochSecond), LongStream.of(Long.MAX_VALUE))
                .toArray();
        offsets = Stream.concat(
                        Stream.of(rules.getOffset(Instant.ofEpochSecond(START))),
                        changes.stream().map(ZoneOffsetTransition::getOffsetAfter))
                .mapToInt(ZoneOffset::getTotalSeconds)
                .toArray();
        buckets = new int[changes.isEmpty() ? 0 : (int) ((END - START) >> BUCKET_BITS) + 1];
        for (int bucket = 0, period = 0; bucket < buckets.length; bucket++) {
            period = periodFrom(period, START + ((long) bucket << BUCKET_BITS));
            buckets[bucket] = period;
        }
    }

    /// A timestamp's zone. Any other type, and a timestamp with no zone, has the offset 0.
    public static Zone of(DataType type) {
        ZoneId id = type.decoded() instanceof DataType.Timestamp(var _, String zone) && zone != null
                ? ZoneId.of(zone)
                : ZoneOffset.UTC;
        return id.getRules().isFixedOffset()
                ? new Zone(id.getRules())
                : REGIONS.computeIfAbsent(id, _ -> new Zone(id.getRules()));
    }

    public boolean isFixed() {
        return offsets.length == 1;
    }

    public long offsetAt(long second) {
        return offsets[isFixed() ? 0 : period(inTable(second))];
    }

    /// The instant of a wall time. Of two it is the one with the `preferred` offset, or else the earlier. A
    /// wall
    /// time that the clocks skip moves forward by the length of the gap.
    long instant(long wall, long preferred) {
        if (offsetAt(wall - preferred) == preferred) {
            return Math.subtractExact(wall, preferred);
        }
        long before = offsetAt(wall - DAY);
        long after = offsetAt(wall + DAY);
        return Math.subtractExact(
                wall, offsetAt(wall - before) != before && offsetAt(wall - after) == after ? after : before);
    }

    /// The instant of the last change of offset at or before `second`, of which there must be one.
    long lastChange(long second) {
        long folded = inTable(second);
        return second - folded + ends[period(folded) - 1];
    }

    private static long inTable(long second) {
        return second < END ? Math.max(second, START) : END - CYCLE + (second - END) % CYCLE;
    }

    private int period(long second) {
        return periodFrom(buckets[(int) ((second - START) >> BUCKET_BITS)], second);
    }

    private int periodFrom(int first, long second) {
        int period = first;
        while (ends[period] <= second) {
            period++;
        }
        return period;
    }
}
