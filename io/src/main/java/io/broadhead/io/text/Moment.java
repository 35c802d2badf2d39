package io.broadhead.io.text;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.broadhead.expr.DataType;
import io.broadhead.expr.TimeUnit;
import io.broadhead.expr.body.Calendars;
import io.broadhead.expr.body.Ticks;
import io.broadhead.expr.body.TimeScans;
import java.time.Month;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/// A date, a time of day or both, as a field spells it. It is reused from field to field by one thread.
public final class Moment {
    public static final long NO_DAY = Long.MIN_VALUE;
    public static final long NANOS_PER_SECOND = 1_000_000_000;

    private static final long FAILED = TimeScans.literal(new byte[0], 0, 0, 0, 0);
    private static final int YEAR_DIGITS = 4;
    private static final int NAME_BYTES = 10;
    private static final int MONTH_COUNT = Month.values().length;
    private static final byte[] MONTHS =
            table(Arrays.stream(Month.values()).map(Month::name).toList());
    private static final byte[] HALVES = table(List.of("am", "pm"));
    private static final byte[] ZONES = table(List.of("utc", "gmt"));

    private byte[] text = {};
    private int offset;
    private int length;

    /// The day if the day comes before the month, and if it comes after, or [#NO_DAY]. Most spellings give one day.
    public long dayFirst;

    public long monthFirst;

    /// Whether the year has other than four digits, which is too unlike a date to be taken for one unasked.
    public boolean oddYear;

    public boolean hasClock;
    public long secondOfDay;
    public long nanos;
    public boolean hasOffset;
    long utcOffset;

    private static byte[] table(List<String> names) {
        return names.stream()
                .map(name -> name.toLowerCase(Locale.ROOT) + "\0".repeat(NAME_BYTES - name.length()))
                .collect(Collectors.joining())
                .getBytes(US_ASCII);
    }

    /// Says whether the text is a date, with or without a time and an offset from UTC.
    public boolean readDated(byte[] bytes, int start, int size) {
        reset(bytes, start, size);
        long state = date();
        if (dayFirst == NO_DAY && monthFirst == NO_DAY) {
            return false;
        }
        if (atEnd(state)) {
            return true;
        }
        state = clock(TimeScans.isoSeparator(text, offset, length, optional(state, ',')), true);
        return atEnd(state) || atEnd(zone(optional(state, ' ')));
    }

    /// As [#readDated], for the spellings of ISO 8601 alone.
    public boolean readIso(byte[] bytes, int start, int size) {
        reset(bytes, start, size);
        long state = isoDate();
        if (atEnd(state) || failed(state)) {
            return atEnd(state);
        }
        state = TimeScans.isoTime(text, offset, length, TimeScans.isoSeparator(text, offset, length, state));
        hasClock = true;
        secondOfDay = TimeScans.value(state) / NANOS_PER_SECOND;
        nanos = TimeScans.value(state) % NANOS_PER_SECOND;
        if (atEnd(state)) {
            return true;
        }
        state = TimeScans.utcOffset(text, offset, length, state);
        hasOffset = true;
        utcOffset = TimeScans.value(state);
        return atEnd(state);
    }

    /// Says whether the text is a time of day. `1:30` is not, since it may as well be a score or a lap.
    public boolean readClock(byte[] bytes, int start, int size) {
        reset(bytes, start, size);
        return atEnd(clock(0, false)) || (size > "1:30".length() && atEnd(clock(0, true)));
    }

    private void reset(byte[] bytes, int start, int size) {
        text = bytes;
        offset = start;
        length = size;
        dayFirst = NO_DAY;
        monthFirst = NO_DAY;
        oddYear = false;
        hasClock = false;
        secondOfDay = 0;
        nanos = 0;
        hasOffset = false;
        utcOffset = 0;
    }

    private long isoDate() {
        long iso = TimeScans.isoDate(text, offset, length);
        if (!failed(iso)) {
            dayFirst = TimeScans.value(iso);
            monthFirst = dayFirst;
            oddYear = text[offset + YEAR_DIGITS] != '-' || text[offset] < '0';
        }
        return iso;
    }

    private long date() {
        long iso = isoDate();
        if (!failed(iso)) {
            return iso;
        }
        long first = TimeScans.number(text, offset, length, 0, 1, YEAR_DIGITS);
        if (failed(first)) {
            long month = month(0);
            long day = pair(literal(month, ' '), true);
            long year = year(literal(optional(day, ','), ' '));
            return settle(year, month, day, year);
        }
        int digits = (char) first;
        byte mark = digits < length ? text[offset + digits] : 0;
        long second = pair(literal(first, mark), true);
        if (failed(second) && digits <= 2 && (mark == ' ' || mark == '-')) {
            long month = month(literal(first, mark));
            long year = year(literal(month, mark));
            return settle(year, month, first, year);
        }
        if (mark != '/' && mark != '.' && mark != '-') {
            return FAILED;
        }
        if (digits == YEAR_DIGITS) {
            long day = pair(literal(second, mark), true);
            return settle(first, second, day, day);
        }
        long year = digits > 2 ? FAILED : year(literal(second, mark));
        dayFirst = day(year, second, first, year);
        monthFirst = day(year, first, second, year);
        return year;
    }

    private long settle(long year, long month, long day, long last) {
        dayFirst = day(year, month, day, last);
        monthFirst = dayFirst;
        return last;
    }

    private static long day(long year, long month, long day, long last) {
        long y = TimeScans.value(year);
        long m = TimeScans.value(month);
        long d = TimeScans.value(day);
        return !failed(last) && Calendars.isDate(y, m, d) ? Calendars.day(y, m, d) : NO_DAY;
    }

    private long clock(long start, boolean shortHour) {
        long hour = pair(start, shortHour);
        long minute = pair(literal(hour, ':'), false);
        long state = minute;
        long seconds = 0;
        if (!failed(literal(minute, ':'))) {
            long second = pair(literal(minute, ':'), false);
            seconds = TimeScans.value(second);
            state = TimeScans.decimals(text, offset, length, second, 1, TimeUnit.NANOSECOND.digits());
            nanos = TimeScans.value(state);
        }
        long hours = TimeScans.value(hour);
        long half = atEnd(state)
                ? FAILED
                : TimeScans.name(text, offset, length, optional(state, ' '), HALVES, 2, NAME_BYTES);
        if (!failed(half) && hours >= 1 && hours <= 12) {
            hours = hours % 12 + 12 * (TimeScans.value(half) - 1);
            state = half;
        }
        hasClock = true;
        secondOfDay = 3600 * hours + 60 * TimeScans.value(minute) + seconds;
        return hours < 24 && TimeScans.value(minute) < 60 && seconds < 60 ? state : FAILED;
    }

    private long zone(long state) {
        hasOffset = true;
        long numbered = TimeScans.utcOffset(text, offset, length, state);
        utcOffset = failed(numbered) ? 0 : TimeScans.value(numbered);
        return failed(numbered) ? TimeScans.name(text, offset, length, state, ZONES, 2, NAME_BYTES) : numbered;
    }

    private long year(long state) {
        return TimeScans.number(text, offset, length, state, YEAR_DIGITS, YEAR_DIGITS);
    }

    private long month(long state) {
        return TimeScans.name(text, offset, length, state, MONTHS, MONTH_COUNT, NAME_BYTES);
    }

    private long pair(long state, boolean lenient) {
        return TimeScans.pair(text, offset, length, state, lenient);
    }

    private long literal(long state, int letter) {
        return TimeScans.literal(text, offset, length, state, letter);
    }

    private long optional(long state, int letter) {
        return failed(literal(state, letter)) ? state : literal(state, letter);
    }

    private boolean atEnd(long state) {
        return TimeScans.atEnd(length, state);
    }

    private static boolean failed(long state) {
        return (char) state == FAILED;
    }

    /// The second from 1970 on a day, in UTC if it has an offset.
    public long second(long day) {
        return day * Calendars.SECONDS_PER_DAY + secondOfDay - utcOffset;
    }

    /// Whether a unit can count a second and this moment's fraction exactly.
    public boolean fits(long second, TimeUnit unit) {
        long perSecond = Digits.POWERS[unit.digits()];
        long fraction = nanos * perSecond / NANOS_PER_SECOND;
        return fraction * NANOS_PER_SECOND == nanos * perSecond && !Ticks.joinOverflows(second, perSecond, fraction);
    }

    /// That count.
    public long ticks(long second, TimeUnit unit) {
        long perSecond = Digits.POWERS[unit.digits()];
        return second * perSecond + nanos * perSecond / NANOS_PER_SECOND;
    }

    /// Raises a [Refusal] of this value unless it has an offset from UTC just if a type has a zone.
    public void checkZone(DataType.Timestamp type, long span) {
        if (hasOffset != (type.zone() != null)) {
            throw new Refusal(
                    span,
                    (hasOffset
                                    ? "has an offset from UTC, and the type has no zone"
                                    : "has no offset from UTC, and the type has a zone")
                            + "; see withType");
        }
    }
}
