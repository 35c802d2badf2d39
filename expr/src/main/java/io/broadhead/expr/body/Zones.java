package io.broadhead.expr.body;

/// Reads a time zone's table, which gives a number of seconds for each period between two changes of the clocks.
///
/// The table is made of 64-bit words. The first [#BUCKETS] give the position of the period in which each stretch of
/// about three months starts. The periods follow, each with the instant of its end above [#VALUE_BITS] bits of value.
/// A wall time is an instant plus its offset. No zone changes its offset twice in two days.
public final class Zones {
    private static final long DAY = Calendars.SECONDS_PER_DAY;

    /// The calendar, and so every recurring rule, repeats after 400 years.
    private static final long CYCLE = Calendars.DAYS_PER_ERA * DAY;

    /// The year 1800, before which no clock was changed.
    public static final long START = Almanac.FIRST_DAY * DAY;

    /// One cycle after the year 2100, by when every zone follows a recurring rule.
    public static final long END = 47_482 * DAY + CYCLE;

    public static final int BUCKET_BITS = 23;
    public static final int BUCKETS = (int) ((END - START) >> BUCKET_BITS) + 1;
    public static final int VALUE_BITS = 20;

    private static final int NEXT = Long.BYTES;

    private Zones() {}

    /// A second within the table at which the same rules hold.
    private static long fold(long second) {
        return second >= START + DAY && second < END
                ? second
                : second < END ? START + DAY : END - CYCLE + (second - END) % CYCLE;
    }

    private static long end(byte[] zone, int period) {
        return Bytes.word(zone, period) >> VALUE_BITS;
    }

    private static int find(byte[] zone, long folded) {
        int period = (int) Bytes.word(zone, NEXT * (int) ((folded - START) >> BUCKET_BITS));
        // Half of all buckets hold one change, so that step is taken without a branch.
        period += NEXT & (int) ((end(zone, period) - 1 - folded) >> 63);
        while (end(zone, period) <= folded) {
            period += NEXT;
        }
        return period;
    }

    /// The position of the period that holds an instant.
    public static int period(byte[] zone, long second) {
        return find(zone, fold(second));
    }

    public static long value(byte[] zone, int period) {
        return (Bytes.word(zone, period) << (64 - VALUE_BITS)) >> (64 - VALUE_BITS);
    }

    /// The period whose end is the only change that can affect a wall time.
    public static int near(byte[] zone, long wall) {
        return find(zone, fold(wall) - DAY);
    }

    /// The instant of that change, less the wall time.
    public static long toChange(byte[] zone, int near, long wall) {
        return end(zone, near) - fold(wall);
    }

    public static long nextValue(byte[] zone, int near) {
        return value(zone, near + NEXT);
    }

    /// Whether the clocks show a wall time before the change.
    public static boolean showsBefore(byte[] zone, int near, long wall) {
        return toChange(zone, near, wall) + value(zone, near) > 0;
    }

    /// Whether the clocks show a wall time after the change.
    public static boolean showsAfter(byte[] zone, int near, long wall) {
        return toChange(zone, near, wall) + nextValue(zone, near) <= 0;
    }

    /// What to subtract from a wall time. Of two offsets it is the `preferred` one, or else the earlier. A wall time
    /// that the clocks skip moves forward by the length of the gap.
    public static long wallOffset(byte[] zone, long wall, long preferred) {
        int near = near(zone, wall);
        boolean later =
                showsAfter(zone, near, wall) && (!showsBefore(zone, near, wall) || nextValue(zone, near) == preferred);
        return later ? nextValue(zone, near) : value(zone, near);
    }

    /// The ticks that have passed since the wall clock stood `ticks` earlier, at the start of a period of time. Each
    /// pass of a repeated hour has its own periods, unless they are whole days.
    ///
    /// @param length the period's ticks, or 0 for whole days
    public static long since(byte[] zone, int period, long value, long perSecond, long ticks, long length) {
        return isSteady(zone, period, value, perSecond, -ticks)
                ? ticks
                : -across(zone, value(zone, period), value, perSecond, -ticks, length != 0);
    }

    /// The ticks that will pass until the next period starts, which is `ticks` later on the wall clock.
    public static long until(byte[] zone, int period, long value, long perSecond, long ticks, long length) {
        return isSteady(zone, period, value, perSecond, ticks)
                ? ticks
                : untilAcross(zone, period, value, perSecond, ticks, length);
    }

    private static boolean isSteady(byte[] zone, int period, long value, long perSecond, long ticks) {
        long target = fold(Ticks.wholes(value, perSecond)) + ticks / perSecond;
        return target > end(zone, period - NEXT) + 2 * DAY && target < end(zone, period) - 2 * DAY;
    }

    private static long untilAcross(byte[] zone, int period, long value, long perSecond, long ticks, long length) {
        long left = end(zone, period) - fold(Ticks.wholes(value, perSecond));
        long repeated = value(zone, period) - nextValue(zone, period);
        if (length != 0 && left <= repeated) {
            long toChange = left * perSecond - Ticks.rest(value, perSecond);
            long intoSecondPass = ticks + repeated * perSecond - toChange;
            if (ticks >= toChange && intoSecondPass >= length) {
                return toChange + intoSecondPass % length;
            }
        }
        return across(zone, value(zone, period), value, perSecond, ticks, false);
    }

    /// The ticks to a boundary that is `ticks` away on the wall clock. One that the clocks skip lies where they jump.
    private static long across(byte[] zone, long offset, long value, long perSecond, long ticks, boolean ownPass) {
        long fraction = Ticks.rest(value, perSecond);
        long seconds = offset + Ticks.wholes(fraction + ticks, perSecond);
        long wall = Ticks.wholes(value, perSecond) + seconds;
        int near = near(zone, wall);
        long first = ticks + (offset - value(zone, near)) * perSecond;
        long second = ticks + (offset - nextValue(zone, near)) * perSecond;
        if (!showsAfter(zone, near, wall)) {
            return showsBefore(zone, near, wall)
                    ? first
                    : (seconds + toChange(zone, near, wall)) * perSecond - fraction;
        }
        boolean passed = ticks > 0 && first <= 0;
        return !showsBefore(zone, near, wall) || passed || (ownPass && second == ticks) ? second : first;
    }
}
