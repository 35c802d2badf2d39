package io.broadhead.expr.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.broadhead.expr.DataType;
import io.broadhead.expr.Option;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.body.Texts;
import io.broadhead.expr.body.TimeTexts;
import io.broadhead.expr.body.Zones;
import io.broadhead.expr.scalar.NewText;
import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.scalar.Site;
import io.broadhead.expr.scalar.Value;
import io.broadhead.expr.time.TimeFormat;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.TimeZone;

/// Lowers the writing of a date, time or timestamp in a [TimeFormat], with one writer for each part.
final class TimeWriter {
    /// What `%f` gives.
    private static final int MICROSECOND_DIGITS = 6;

    private static final int SHORT_NAME = 3;
    private static final long USUAL_SAVING = 3600;

    private final Site site;
    private final WallClock clock;
    private final NewText text;

    /// Literal text that is not yet written. A single byte goes out with the two digits that follow it.
    private String pending = "";

    private TimeWriter(Site site) {
        this.site = site;
        this.clock = WallClock.of(site, 0);
        this.text = site.newText();
    }

    static List<ScalarFunction> all() {
        return List.of(TimeRule.of("a date, time or timestamp", TimeRule.Kind.POINT)
                .with(Option.text("format", "%Y-%m-%dT%H:%M:%S"))
                .ofWords(
                        "strftime",
                        "The value as text in a format.",
                        call -> {
                            var _ = TimeFormat.parse(call.options().text("format"));
                            return DataType.STRING;
                        },
                        site -> write(site, site.options().text("format"))));
    }

    /// The words of the first argument in a format.
    static List<Op> write(Site site, String format) {
        if (format.isEmpty()) {
            return Value.of(site.graph(), Scalar.of(DataType.STRING, "")).words();
        }
        TimeWriter writer = new TimeWriter(site);
        TimeFormat.parse(format).forEach(writer::append);
        return writer.flushed().words();
    }

    private void append(TimeFormat.Part part) {
        switch (part) {
            case TimeFormat.Literal(String literal) -> pending += literal;
            case TimeFormat.Fraction(boolean point, int digits) ->
                suffix("fraction", clock.nanoOfSecond(), point, digits == 0 && !point ? MICROSECOND_DIGITS : digits);
            case TimeFormat.Offset(boolean colons, int parts) ->
                suffix("utcOffset", clock.offset(), colons ? (long) ':' : 0L, parts);
            case TimeFormat.Field(char letter, var _) when letter == 'Z' -> zoneName();
            case TimeFormat.Field field -> field(field);
        }
    }

    private void suffix(String writer, Object... operands) {
        flushed().append(TimeTexts.LONGEST_SUFFIX, TimeTexts.class, writer, operands);
    }

    private void field(TimeFormat.Field field) {
        char letter = field.letter();
        Op value = FormatFields.value(clock, letter);
        int padding = FormatFields.padding(field);
        int width = padding == 0 ? 1 : FormatFields.width(letter);
        List<String> names = FormatFields.names(letter);
        if (!names.isEmpty()) {
            int most = letter == 'a' || letter == 'b' ? SHORT_NAME : FormatFields.NAME_BYTES;
            flushed()
                    .append(
                            most,
                            TimeTexts.class,
                            "name",
                            FormatFields.table(site, names),
                            FormatFields.NAME_BYTES,
                            value,
                            most);
        } else if (padding == '0' && width == 2 && letter != 'C') {
            boolean joins = pending.length() == 1 && pending.charAt(0) > 0 && pending.charAt(0) <= Byte.MAX_VALUE;
            long before = joins ? pending.charAt(0) : 0;
            pending = joins ? "" : pending;
            flushed()
                    .append(
                            3,
                            TimeTexts.class,
                            "twoDigits",
                            joins ? site.graph().parameter(before) : (Object) 0L,
                            value);
        } else if (padding == '0' && width == 4) {
            flushed().append(TimeTexts.LONGEST_NUMBER, TimeTexts.class, "year", value);
        } else {
            flushed().append(TimeTexts.LONGEST_NUMBER, TimeTexts.class, "number", value, width, padding);
        }
    }

    /// The JDK knows only the names that a zone has today, so any other offset is written as a number.
    private void zoneName() {
        if (clock.zone().id() instanceof ZoneOffset && TimeRule.Kind.ZONED.takes(clock.type())) {
            append(new TimeFormat.Offset(false, 2));
            return;
        }
        Counts counts = clock.counts();
        ZoneId id = clock.zone().id();
        TimeZone names = TimeZone.getTimeZone(id);
        long standard = id.getRules()
                .getStandardOffset(Instant.ofEpochSecond(Zones.END))
                .getTotalSeconds();
        long winter = abbreviation(names, false);
        long summer = abbreviation(names, true) == winter ? 0 : abbreviation(names, true);
        Op word = counts.select(
                counts.equal(clock.saving(), 0),
                winter,
                counts.select(counts.equal(clock.saving(), USUAL_SAVING), summer, 0));
        suffix(
                "zoneName",
                counts.select(counts.equal(counts.subtract(clock.offset(), clock.saving()), standard), word, 0),
                clock.offset());
    }

    private static long abbreviation(TimeZone zone, boolean summer) {
        String name = zone.getDisplayName(summer, TimeZone.SHORT, Locale.US);
        return name.matches("[A-Za-z]{1,8}") ? Texts.word(name.getBytes(UTF_8), 0, name.length()) : 0;
    }

    private NewText flushed() {
        if (!pending.isEmpty()) {
            text.append(Value.of(site.graph(), pending.getBytes(UTF_8)));
        }
        pending = "";
        return text;
    }
}
