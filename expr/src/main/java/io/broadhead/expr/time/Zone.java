package io.broadhead.expr.time;

import io.broadhead.expr.DataType;
import io.broadhead.expr.body.Calendars;
import io.broadhead.expr.body.Zones;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.ToLongFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/// A time zone's rules as the tables that [Zones] reads, for any second since 1970 that fits 64 bits.
public final class Zone {
    private static final long FOR_EVER = 1L << (Long.SIZE - Zones.VALUE_BITS - 2);

    /// No zone has left its standard offset and returned to it in less time.
    private static final long SHORTEST_STANDARD = 20 * Calendars.SECONDS_PER_DAY;

    private static final Map<ZoneId, byte[]> OFFSETS = new ConcurrentHashMap<>();
    private static final Map<ZoneId, byte[]> SAVINGS = new ConcurrentHashMap<>();

    private final ZoneId id;
    private final ZoneRules rules;
    private final boolean fixed;

    private Zone(ZoneId id) {
        this.id = id;
        this.rules = id.getRules();
        this.fixed = rules.isFixedOffset();
    }

    /// A timestamp's zone. Any other type, and a timestamp with no zone, has the offset 0.
    public static Zone of(DataType type) {
        return new Zone(
                type.decoded() instanceof DataType.Timestamp(var _, String zone) && zone != null
                        ? ZoneId.of(zone)
                        : ZoneOffset.UTC);
    }

    public ZoneId id() {
        return id;
    }

    public boolean isFixed() {
        return fixed;
    }

    /// The seconds by which the clocks of a zone that [#isFixed] are ahead of UTC.
    public long fixedOffset() {
        return rules.getOffset(Instant.EPOCH).getTotalSeconds();
    }

    /// The table of offsets from UTC. It is shared, and must not be changed.
    public byte[] offsets() {
        return OFFSETS.computeIfAbsent(
                id, _ -> table(changes(), at -> rules.getOffset(at).getTotalSeconds()));
    }

    /// The table of what daylight saving adds to the standard offset.
    public byte[] savings() {
        return SAVINGS.computeIfAbsent(
                id,
                _ -> table(
                        LongStream.concat(changes(), standardChanges()).sorted().distinct(),
                        at -> rules.getDaylightSavings(at).toSeconds()));
    }

    /// They run two years past the table's end, so that its last period has a real end and a successor.
    private LongStream changes() {
        long end = Zones.END + 730 * Calendars.SECONDS_PER_DAY;
        return Stream.iterate(
                        rules.nextTransition(Instant.ofEpochSecond(Zones.START)),
                        change -> change != null && change.toEpochSecond() < end,
                        change -> rules.nextTransition(change.getInstant()))
                .mapToLong(ZoneOffsetTransition::toEpochSecond);
    }

    /// The standard offset can change while the clocks do not, and `ZoneRules` does not list those instants.
    private LongStream standardChanges() {
        return LongStream.iterate(Zones.START, from -> from < Zones.END, from -> from + SHORTEST_STANDARD)
                .filter(from -> standard(from) != standard(from + SHORTEST_STANDARD))
                .map(from -> {
                    long before = from;
                    for (long step = Long.highestOneBit(SHORTEST_STANDARD); step > 0; step /= 2) {
                        before += before + step < from + SHORTEST_STANDARD && standard(before + step) == standard(from)
                                ? step
                                : 0;
                    }
                    return before + 1;
                });
    }

    private int standard(long second) {
        return rules.getStandardOffset(Instant.ofEpochSecond(second)).getTotalSeconds();
    }

    /// An empty period stands at each end, so that every other has two neighbours.
    private static byte[] table(LongStream changes, ToLongFunction<Instant> value) {
        long[] ends = LongStream.concat(
                        LongStream.concat(LongStream.of(-FOR_EVER), changes), LongStream.of(FOR_EVER, FOR_EVER))
                .toArray();
        ByteBuffer table =
                ByteBuffer.allocate(Long.BYTES * (Zones.BUCKETS + ends.length)).order(ByteOrder.LITTLE_ENDIAN);
        for (int bucket = 0, period = 0; bucket < Zones.BUCKETS; bucket++) {
            while (ends[period] <= Zones.START + ((long) bucket << Zones.BUCKET_BITS)) {
                period++;
            }
            table.putLong((long) Long.BYTES * (Zones.BUCKETS + period));
        }
        for (long end : ends) {
            long seconds = value.applyAsLong(Instant.ofEpochSecond(end - 1));
            table.putLong((end << Zones.VALUE_BITS) | (seconds & ((1 << Zones.VALUE_BITS) - 1)));
        }
        return table.array();
    }
}
