package io.broadhead.io.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.broadhead.engine.column.Vec;
import io.broadhead.engine.text.TextBatch;
import io.broadhead.expr.DataType;
import io.broadhead.expr.TimeUnit;
import io.broadhead.expr.body.Almanac;
import io.broadhead.expr.body.Calendars;
import io.broadhead.expr.body.FloatText;
import io.broadhead.expr.body.Numerals;
import io.broadhead.expr.body.Texts;
import io.broadhead.expr.body.Ticks;
import io.broadhead.expr.body.TimeTexts;
import io.broadhead.expr.time.AlmanacTable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Writes the values of a type other than text, so that each reads back as it was.
public abstract class ValueWriter {
    private static final int DATE_BYTES = 2 * TimeTexts.LONGEST_NUMBER;
    private static final long TRUE = 0x65757274L;
    private static final long FALSE = 0x65736c6166L;

    private final int room;

    /// @param room the bytes that any value may take
    private ValueWriter(int room) {
        this.room = room;
    }

    /// Gives null for a type whose values are text or bytes already, or have no plain form as text.
    public static @Nullable ValueWriter of(DataType type) {
        return switch (type.decoded()) {
            case DataType.Nothing _, DataType.Bool _ -> new OfBoolean();
            case DataType.Int integer -> new OfInteger(integer.signed());
            case DataType.Elapsed _ -> new OfInteger(true);
            case DataType.Floating(int bits) -> new OfFloat(bits);
            case DataType.Decimal decimal -> new OfDecimal(decimal);
            case DataType.Decimal256 decimal -> new OfLongDecimal(decimal.scale());
            case DataType.Days _ -> new OfDate();
            case DataType.Timestamp(TimeUnit unit, String zone) -> new OfTime(unit, true, zone != null);
            case DataType.TimeOfDay(TimeUnit unit) -> new OfTime(unit, false, false);
            case DataType.Categories categories ->
                new OfCategory(categories.names().stream()
                        .map(name -> name.getBytes(UTF_8))
                        .toList());
            default -> null;
        };
    }

    /// Fills `out`, whose span of a null is empty.
    public final void write(Vec vec, int count, TextBatch out) {
        out.reserve(count, (long) room * count);
        writeAll(vec, count, out.bytes(), out.spans());
        for (int row = 0; vec.validity() != null && row < count; row++) {
            out.spans()[row] = vec.isNull(row) ? 0 : out.spans()[row];
        }
    }

    /// Each type has a loop of its own, so that the JIT sees one kind of value in it.
    abstract void writeAll(Vec vec, int count, byte[] out, long[] spans);

    /// Records where a row was written, and gives where the next goes.
    private static int done(long[] spans, int row, int start, int end) {
        spans[row] = Vec.span(start, end - start);
        return end;
    }

    private static int date(long day, byte[] out, int at) {
        long entry = Almanac.entry(AlmanacTable.bytes(), day);
        int end = TimeTexts.year(Almanac.year(entry), out, at);
        return TimeTexts.twoDigits(
                '-', Almanac.dayOfMonth(entry), out, TimeTexts.twoDigits('-', Almanac.month(entry), out, end));
    }

    private static final class OfBoolean extends ValueWriter {
        OfBoolean() {
            super("false".length());
        }

        @Override
        void writeAll(Vec vec, int count, byte[] out, long[] spans) {
            int[] flags = vec.ints();
            for (int row = 0, at = 0; row < count; row++) {
                at = done(
                        spans,
                        row,
                        at,
                        Texts.letters(flags[row] == 0 ? FALSE : TRUE, "false".length() - flags[row], out, at));
            }
        }
    }

    private static final class OfInteger extends ValueWriter {
        private final boolean signed;

        OfInteger(boolean signed) {
            super(Numerals.INTEGER_BYTES);
            this.signed = signed;
        }

        @Override
        void writeAll(Vec vec, int count, byte[] out, long[] spans) {
            for (int row = 0, at = 0; row < count; row++) {
                at = done(
                        spans,
                        row,
                        at,
                        signed ? Numerals.integer(vec.word(row), out, at) : Numerals.unsigned(vec.word(row), out, at));
            }
        }
    }

    /// A whole number gets `.0`, so that it is read as a float.
    private static final class OfFloat extends ValueWriter {
        private static final double FIRST_WITH_EXPONENT = 1e10;
        private static final long POINT_ZERO = '.' | '0' << 8;

        private final boolean wide;

        OfFloat(int bits) {
            super(FloatText.MOST_BYTES + 2);
            this.wide = bits == Long.SIZE;
        }

        @Override
        void writeAll(Vec vec, int count, byte[] out, long[] spans) {
            int first = wide ? BriefFloats.write(vec.longs(), count, out, spans) : 0;
            for (int row = first, at = BriefFloats.BYTES * first; row < count; row++) {
                double value = wide ? Double.longBitsToDouble(vec.longs()[row]) : Float.intBitsToFloat(vec.ints()[row]);
                int end = wide ? FloatText.shortest(value, out, at) : FloatText.shortest((float) value, out, at);
                boolean whole = value == Math.rint(value) && Math.abs(value) < FIRST_WITH_EXPONENT;
                at = done(spans, row, at, Texts.letters(POINT_ZERO, whole ? 2 : 0, out, end));
            }
        }
    }

    private static final class OfDecimal extends ValueWriter {
        private final DataType.Decimal type;

        OfDecimal(DataType.Decimal type) {
            super(Numerals.DECIMAL_BYTES);
            this.type = type;
        }

        @Override
        void writeAll(Vec vec, int count, byte[] out, long[] spans) {
            boolean wide = type.wide();
            for (int row = 0, at = 0; row < count; row++) {
                long low = vec.longs()[row];
                at = done(
                        spans,
                        row,
                        at,
                        Numerals.decimal(low, wide ? vec.highs()[row] : low >> 63, type.scale(), out, at));
            }
        }
    }

    private static final class OfLongDecimal extends ValueWriter {
        private final int scale;

        OfLongDecimal(int scale) {
            super(Numerals.LONG_DECIMAL_ROOM);
            this.scale = scale;
        }

        @Override
        void writeAll(Vec vec, int count, byte[] out, long[] spans) {
            for (int row = 0, at = 0; row < count; row++) {
                long span = vec.spanAt(row);
                at = done(
                        spans,
                        row,
                        at,
                        Numerals.decimal(vec.bytes(), Vec.offset(span), Vec.length(span), scale, out, at));
            }
        }
    }

    private static final class OfDate extends ValueWriter {
        OfDate() {
            super(DATE_BYTES);
        }

        @Override
        void writeAll(Vec vec, int count, byte[] out, long[] spans) {
            for (int row = 0, at = 0; row < count; row++) {
                at = done(spans, row, at, date(vec.ints()[row], out, at));
            }
        }
    }

    /// ISO 8601, with as many of 0, 3, 6 or 9 decimals as the value needs. An instant is written in UTC.
    private static final class OfTime extends ValueWriter {
        private final long perSecond;
        private final boolean dated;
        private final boolean zoned;

        OfTime(TimeUnit unit, boolean dated, boolean zoned) {
            super(DATE_BYTES + 2 * TimeTexts.LONGEST_SUFFIX);
            this.perSecond = unit.perSecond();
            this.dated = dated;
            this.zoned = zoned;
        }

        @Override
        void writeAll(Vec vec, int count, byte[] out, long[] spans) {
            long tick = Moment.NANOS_PER_SECOND / perSecond;
            for (int row = 0, at = 0; row < count; row++) {
                long second = Ticks.wholes(vec.longs()[row], perSecond);
                long clock = Ticks.rest(second, Calendars.SECONDS_PER_DAY);
                int end = dated ? date(Ticks.wholes(second, Calendars.SECONDS_PER_DAY), out, at) : at;
                end = TimeTexts.twoDigits(dated ? 'T' : 0, clock / 3600, out, end);
                end = TimeTexts.twoDigits(':', clock / 60 % 60, out, end);
                end = TimeTexts.twoDigits(':', clock % 60, out, end);
                end = TimeTexts.fraction((vec.longs()[row] - second * perSecond) * tick, true, 0, out, end);
                at = done(spans, row, at, Texts.letters('Z', zoned ? 1 : 0, out, end));
            }
        }
    }

    private static final class OfCategory extends ValueWriter {
        private final List<byte[]> names;

        OfCategory(List<byte[]> names) {
            super(names.stream().mapToInt(name -> name.length).max().orElse(0));
            this.names = names;
        }

        @Override
        void writeAll(Vec vec, int count, byte[] out, long[] spans) {
            for (int row = 0, at = 0; row < count; row++) {
                if (!vec.isNull(row)) {
                    byte[] name = names.get(vec.ints()[row]);
                    at = done(spans, row, at, Texts.copy(name, 0, name.length, out, at));
                }
            }
        }
    }
}
