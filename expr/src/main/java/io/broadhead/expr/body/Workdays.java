package io.broadhead.expr.body;

/// Business days. The bits of `week` mark the days that are worked, from bit 0 for Monday. A day's rank is the
/// number of business days from the Monday before 1970 up to it.
///
/// `holidays` has two 64-bit words for each of `count` holidays that fall on such days, in order: the day, and its
/// rank.
public final class Workdays {
    public static final int HOLIDAY_BYTES = 2 * Long.BYTES;

    private Workdays() {}

    /// The rank that a day would have without holidays.
    public static long plainRank(long day, long week) {
        long earlier = week & ((1L << Weeks.dayOfWeek(day, Weeks.MONDAY)) - 1);
        return Weeks.weeks(day, Weeks.MONDAY) * Long.bitCount(week) + Long.bitCount(earlier);
    }

    public static long rank(long day, long week, byte[] holidays, int count) {
        return plainRank(day, week) - below(holidays, count, 0, day);
    }

    /// The business day that has a rank.
    public static long day(long rank, long week, byte[] holidays, int count) {
        long plain = rank + below(holidays, count, Long.BYTES, rank + 1);
        long weeks = Ticks.wholes(plain, Long.bitCount(week));
        long skipped = plain - weeks * Long.bitCount(week);
        long left = week;
        for (int i = 0; i < 6; i++) {
            left &= left + ((i - skipped) >> 63);
        }
        return 7 * weeks + Long.numberOfTrailingZeros(left) + Weeks.MONDAY - Weeks.DAY_ZERO;
    }

    /// How many holidays have less than `limit` in one of their words.
    private static int below(byte[] holidays, int count, int word, long limit) {
        int low = 0;
        for (int left = count; left > 0; left >>= 1) {
            int step = (left + 1) >> 1;
            low += Bytes.word(holidays, (low + step - 1) * HOLIDAY_BYTES + word) < limit ? step : 0;
        }
        return low;
    }
}
