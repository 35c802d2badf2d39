package io.broadhead.io.csv;

import io.broadhead.engine.column.Vec;
import io.broadhead.expr.DataType;
import io.broadhead.expr.TimeUnit;
import io.broadhead.expr.body.Ticks;
import io.broadhead.expr.body.TimeScans;

/// Decodes dates, timestamps and times of day.
final class TimeDecoder extends ValueDecoder {
    private static final int ISO_DATE_BYTES = 10;

    private final Moment moment = new Moment();
    private final DataType type;

    TimeDecoder(CsvColumn column, Spelling spelling) {
        super(column, spelling);
        this.type = column.type().decoded();
    }

    @Override
    int decodeUsual(byte[] text, long[] words, int from, int count) {
        if (!(type instanceof DataType.Days)) {
            return from;
        }
        for (int row = from; row < count; row++) {
            long date = TimeScans.isoDate(text, Vec.offset(words[row]), ISO_DATE_BYTES);
            if (Vec.length(words[row]) != ISO_DATE_BYTES || !TimeScans.atEnd(ISO_DATE_BYTES, date)) {
                return row;
            }
            words[row] = TimeScans.value(date);
        }
        return count;
    }

    @Override
    long decodeAny(byte[] text, long span, int row) {
        if (type instanceof DataType.TimeOfDay(TimeUnit unit)) {
            check(moment.readClock(text, Vec.offset(span), Vec.length(span)), span);
            return ticks(moment.secondOfDay, unit, span);
        }
        check(
                moment.readDated(text, Vec.offset(span), Vec.length(span)) && !(moment.oddYear && column.inferred()),
                span);
        long day = day(span);
        if (!(type instanceof DataType.Timestamp(TimeUnit unit, String zone))) {
            check(!moment.hasClock && day == (int) day, span);
            return day;
        }
        if (moment.hasOffset != (zone != null)) {
            throw new Refusal(
                    span,
                    (zone == null
                                    ? "has an offset from UTC, and the type has no zone"
                                    : "has no offset from UTC, and the type has a zone")
                            + "; see withType");
        }
        return ticks(moment.second(day), unit, span);
    }

    private long day(long span) {
        if (column.order() == DateOrder.UNKNOWN && moment.dayFirst != moment.monthFirst) {
            throw new Refusal(
                    span,
                    "may have the day or the month first, and the column does not settle which; say so with withDayFirst");
        }
        long day = column.order() == DateOrder.MONTH_FIRST ? moment.monthFirst : moment.dayFirst;
        if (day == Moment.NO_DAY) {
            throw new Refusal(
                    span,
                    "is no date with the " + (column.order() == DateOrder.DAY_FIRST ? "day" : "month")
                            + " first; see withDayFirst");
        }
        return day;
    }

    private long ticks(long second, TimeUnit unit, long span) {
        long perSecond = Digits.POWERS[unit.digits()];
        long fraction = moment.nanos * perSecond / Moment.NANOS_PER_SECOND;
        check(
                fraction * Moment.NANOS_PER_SECOND == moment.nanos * perSecond
                        && !Ticks.joinOverflows(second, perSecond, fraction),
                span);
        return second * perSecond + fraction;
    }

    private void check(boolean fits, long span) {
        if (!fits) {
            throw refusal(span);
        }
    }
}
