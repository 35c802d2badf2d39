package io.broadhead.expr.time;

import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.body.Weeks;
import io.broadhead.expr.body.Workdays;
import io.broadhead.expr.grammar.Quoting;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.stream.Stream;

/// Business days, in the form that [Workdays] takes.
public final class BusinessCalendar {
    private final long week;
    private final byte[] holidays;

    /// @param weekMask a 0 or a 1 for each day from Monday
    /// @param dates the holidays in ISO 8601, with spaces between them
    /// @throws InvalidQueryException if either is malformed
    public BusinessCalendar(String weekMask, String dates) {
        if (!weekMask.matches("[01]{7}") || !weekMask.contains("1")) {
            throw new InvalidQueryException(
                    "a week mask is seven digits from Monday, 1 for a business day and 0 for another, with at least one 1, not "
                            + Quoting.quote(weekMask));
        }
        week = Long.parseLong(new StringBuilder(weekMask).reverse().toString(), 2);
        long[] days = Stream.of(dates.split(" ", -1))
                .filter(date -> !date.isEmpty())
                .mapToLong(BusinessCalendar::day)
                .filter(day -> weekMask.charAt((int) Weeks.dayOfWeek(day, Weeks.MONDAY)) == '1')
                .sorted()
                .distinct()
                .toArray();
        ByteBuffer table =
                ByteBuffer.allocate(days.length * Workdays.HOLIDAY_BYTES).order(ByteOrder.LITTLE_ENDIAN);
        for (int earlier = 0; earlier < days.length; earlier++) {
            table.putLong(days[earlier]).putLong(Workdays.plainRank(days[earlier], week) - earlier);
        }
        holidays = table.array();
    }

    private static long day(String date) {
        try {
            return LocalDate.parse(date).toEpochDay();
        } catch (DateTimeParseException e) {
            throw new InvalidQueryException(
                    "the holiday " + Quoting.quote(date) + " is not a date such as 2024-12-25", e);
        }
    }

    public long week() {
        return week;
    }

    /// The table, which must not be changed.
    public byte[] holidays() {
        return holidays;
    }
}
