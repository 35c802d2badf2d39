package io.broadhead.io.csv;

import io.broadhead.engine.column.Vec;
import io.broadhead.expr.DataType;
import io.broadhead.expr.TimeUnit;
import io.broadhead.io.text.Moment;
import io.broadhead.io.text.Refusal;
import io.broadhead.io.text.UsualTimes;

/// Decodes dates, timestamps and times of day.
final class TimeDecoder extends ValueDecoder {

    private final Moment moment = new Moment();
    private final DataType type;

    TimeDecoder(CsvColumn column, Spelling spelling) {
        super(column, spelling);
        this.type = column.type().decoded();
    }

    @Override
    int decodeUsual(byte[] text, long[] words, int from, int count) {
        if (type instanceof DataType.Timestamp timestamp) {
            return UsualTimes.readTimestamps(text, words, from, count, timestamp);
        }
        return type instanceof DataType.Days ? UsualTimes.readDates(text, words, from, count, 1) : from;
    }

    @Override
    void decodeAny(byte[] text, long[] words, int row) {
        words[row] = word(text, words[row]);
    }

    private long word(byte[] text, long span) {
        if (type instanceof DataType.TimeOfDay(TimeUnit unit)) {
            check(moment.readClock(text, Vec.offset(span), Vec.length(span)), span);
            return ticks(moment.secondOfDay, unit, span);
        }
        check(
                moment.readDated(text, Vec.offset(span), Vec.length(span)) && !(moment.oddYear && column.inferred()),
                span);
        long day = day(span);
        if (!(type instanceof DataType.Timestamp timestamp)) {
            check(!moment.hasClock && day == (int) day, span);
            return day;
        }
        moment.checkZone(timestamp, span);
        return ticks(moment.second(day), timestamp.unit(), span);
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
        check(moment.fits(second, unit), span);
        return moment.ticks(second, unit);
    }

    private void check(boolean fits, long span) {
        if (!fits) {
            throw refusal(span);
        }
    }
}
