package io.broadhead.io.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.broadhead.engine.column.Vec;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Refined;
import io.broadhead.expr.TimeUnit;
import io.broadhead.expr.body.Calendars;
import io.broadhead.io.text.Moment;
import io.broadhead.io.text.UsualTimes;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Base64;

/// Loads the types that JSON spells in strings: dates and times in ISO 8601, an enum's names, and binaries in Base64.
final class SpelledLoader extends Loader {
    private final Moment moment = new Moment();

    /// What a plain date is multiplied by, or 0 if that is not all it takes.
    private final long perDay;

    /// Whether text with no offset from UTC says which instant it is.
    private final boolean takesLocal;

    SpelledLoader(Shape shape) {
        super(shape);
        DataType type = shape.type().decoded();
        this.takesLocal = !(type instanceof DataType.Timestamp(var _, String zone))
                || zone == null
                || ZoneId.of(zone).normalized().equals(ZoneOffset.UTC);
        this.perDay = switch (type) {
            case DataType.Days _ -> 1;
            case DataType.Timestamp(TimeUnit unit, var _)
            when takesLocal && unit != TimeUnit.NANOSECOND -> Calendars.SECONDS_PER_DAY * unit.perSecond();
            default -> 0;
        };
    }

    @Override
    void convert(Values values, Vec out) {
        long[] words = values.words();
        for (int row = 0; row < values.count(); row++) {
            if (!takesNull(words, row, out)) {
                if (values.text()[Vec.offset(words[row])] != '"') {
                    throw refusal(values, row);
                }
                words[row] = Kind.content(words[row]);
            }
        }
        for (int row = pastDates(values, 0); row < values.count(); row = pastDates(values, row + 1)) {
            if (!out.isNull(row)) {
                words[row] = word(values, row, out);
            }
        }
    }

    private int pastDates(Values values, int from) {
        return perDay == 0 ? from : UsualTimes.readDates(values.text(), values.words(), from, values.count(), perDay);
    }

    private long word(Values values, int row, Vec out) {
        byte[] text = values.text();
        int offset = Vec.offset(values.words()[row]);
        int length = Vec.length(values.words()[row]);
        return switch (out.type()) {
            case DataType.Timestamp(TimeUnit unit, var _) -> {
                check(
                        shape.given()
                                ? moment.readIso(text, offset, length)
                                : Tally.readsAsMoment(moment, text, values.words()[row]),
                        values,
                        row);
                if (!moment.hasOffset && !takesLocal) {
                    throw refusal(values, row, "has no offset from UTC, while the type has a zone");
                }
                yield ticks(moment.second(moment.dayFirst), unit, values, row);
            }
            case DataType.TimeOfDay(TimeUnit unit) -> {
                check(moment.readClock(text, offset, length), values, row);
                yield ticks(moment.secondOfDay, unit, values, row);
            }
            case DataType.Days _ -> {
                check(
                        moment.readIso(text, offset, length)
                                && !moment.hasClock
                                && moment.dayFirst == (int) moment.dayFirst,
                        values,
                        row);
                yield moment.dayFirst;
            }
            case DataType.Categories categories -> {
                int code = categories.codeOf(new String(text, offset, length, UTF_8));
                check(code >= 0, values, row);
                yield code;
            }
            default -> {
                byte[] bytes = decode(Arrays.copyOfRange(text, offset, offset + length), values, row);
                out.setText(row, bytes, 0, bytes.length);
                yield out.longs()[row];
            }
        };
    }

    private long ticks(long second, TimeUnit unit, Values values, int row) {
        check(moment.fits(second, unit), values, row);
        return moment.ticks(second, unit);
    }

    private byte[] decode(byte[] digits, Values values, int row) {
        try {
            byte[] bytes = Base64.getDecoder().decode(digits);
            check(
                    !(Refined.core(shape.type()) instanceof Refined.FixedBinary(int width)) || width == bytes.length,
                    values,
                    row);
            return bytes;
        } catch (IllegalArgumentException _) {
            throw refusal(values, row, "is not Base64");
        }
    }

    private void check(boolean fits, Values values, int row) {
        if (!fits) {
            throw refusal(values, row);
        }
    }
}
