package io.broadhead.expr.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.broadhead.expr.Ambiguous;
import io.broadhead.expr.DataType;
import io.broadhead.expr.FunctionOptions;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.Option;
import io.broadhead.expr.TimeUnit;
import io.broadhead.expr.body.Calendars;
import io.broadhead.expr.body.Weeks;
import io.broadhead.expr.grammar.Quoting;
import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.scalar.Site;
import io.broadhead.expr.time.TimeFormat;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// Lowers the reading of text in a [TimeFormat] to one step for each part, so that each format is compiled.
final class TimeReader {
    private static final TimeRule TEXT =
            TimeRule.of("a string", TimeRule.Kind.TEXT).with(Option.text("format", ""));
    private static final Option LENIENT = Option.flag("error_is_null", false);

    private static final int MOST_EPOCH_DIGITS = 14;
    private static final int FRACTION_DIGITS = 9;

    /// Two digits of a year stand for one of the hundred years from this one.
    private static final long FIRST_SHORT_YEAR = 1969;

    /// A field that has been read.
    private record Reading(char letter, Op value) {}

    private final Site site;
    private final Counts counts;

    /// Those that have not gone into the result, and so must be checked against it.
    private final List<Reading> unused = new ArrayList<>();

    private Op state;
    private Op nanos;
    private @Nullable Op offset;

    private TimeReader(Site site) {
        this.site = site;
        this.counts = new Counts(site);
        this.state = counts.of(0);
        this.nanos = counts.of(0);
    }

    static List<ScalarFunction> all() {
        String iso = " An empty format is ISO 8601.";
        return List.of(
                TEXT.with(
                                Option.choice("unit", TimeUnit.MICROSECOND),
                                LENIENT,
                                Option.text("timezone", ""),
                                ZoneFunctions.AMBIGUOUS)
                        .function(
                                "strptime",
                                "The timestamp in a text." + iso,
                                call -> timestamp(call.options()),
                                site -> read(site, site.options().choice("ambiguous", Ambiguous.class))),
                TEXT.with(LENIENT)
                        .function(
                                "parse_date",
                                "The date in a text." + iso,
                                checked(DataType.DATE),
                                site -> read(site, Ambiguous.RAISE)),
                TEXT.with(LENIENT)
                        .function(
                                "parse_time",
                                "The time of day in a text." + iso,
                                checked(DataType.time(TimeUnit.NANOSECOND)),
                                site -> read(site, Ambiguous.RAISE)));
    }

    private static TimeRule.Result checked(DataType type) {
        return call -> {
            var _ = parts(call.options());
            return type;
        };
    }

    private static List<TimeFormat.Part> parts(FunctionOptions options) {
        List<TimeFormat.Part> parts = TimeFormat.parse(options.text("format"));
        if (parts.stream().anyMatch(part -> part instanceof TimeFormat.Field field && field.letter() == 'Z')) {
            throw new InvalidQueryException(
                    "%Z cannot be read, since zones share their abbreviations; use %z, or name the zone");
        }
        return parts;
    }

    private static DataType timestamp(FunctionOptions options) {
        String zone = options.text("timezone");
        boolean offsets = parts(options).stream().anyMatch(TimeFormat.Offset.class::isInstance);
        return ZoneFunctions.timestampIn(
                options.choice("unit", TimeUnit.class), offsets && zone.isEmpty() ? "UTC" : zone);
    }

    private static Op read(Site site, Ambiguous ambiguous) {
        FunctionOptions options = site.options();
        Op value = (options.text("format").isEmpty() ? WrittenTime.iso(site) : new TimeReader(site).read(options))
                .toValue(site, ambiguous);
        if (options.flag("error_is_null")) {
            site.nullInsteadOfFailing();
        }
        return value;
    }

    private WrittenTime read(FunctionOptions options) {
        List<TimeFormat.Part> parts = parts(options);
        RigidStart start = new RigidStart(site, parts);
        start.fields()
                .forEach((index, value) ->
                        unused.add(new Reading(((TimeFormat.Field) parts.get(index)).letter(), value)));
        state = counts.of(start.length());
        parts.subList(start.parts(), parts.size()).forEach(this::scan);
        site.failIf(
                site.graph().not(WrittenTime.atEnd(site, state)),
                "does not match the format " + Quoting.quote(options.text("format")));
        Op zero = counts.of(0);
        WrittenTime time = take("s") instanceof Op epoch
                ? new WrittenTime(
                        counts.wholes(epoch, Calendars.SECONDS_PER_DAY),
                        counts.rest(epoch, Calendars.SECONDS_PER_DAY),
                        nanos,
                        Op.TRUE,
                        zero)
                : new WrittenTime(
                        day(),
                        secondOfDay(),
                        nanos,
                        offset == null ? Op.FALSE : Op.TRUE,
                        Objects.requireNonNullElse(offset, zero));
        WallClock clock = WallClock.of(site, DataType.timestamp(TimeUnit.SECOND), time.second(counts));
        for (Reading reading : unused) {
            site.failIf(
                    counts.unequal(reading.value(), FormatFields.value(clock, reading.letter())),
                    "has a %" + reading.letter() + " that does not go with its other fields");
        }
        return time;
    }

    private void scan(TimeFormat.Part part) {
        switch (part) {
            case TimeFormat.Literal(String text) -> {
                for (byte letter : text.getBytes(UTF_8)) {
                    step(
                            letter == ' ' || (letter >= '\t' && letter <= '\r')
                                    ? WrittenTime.scan(site, "spaces", state)
                                    : WrittenTime.scan(
                                            site, "literal", state, site.graph().parameter(letter & 0xFF)));
                }
            }
            case TimeFormat.Fraction(boolean point, int digits) ->
                nanos = step(WrittenTime.scan(
                        site,
                        point ? "decimals" : "fraction",
                        state,
                        Math.max(digits, 1),
                        digits == 0 ? FRACTION_DIGITS : digits));
            case TimeFormat.Offset _ -> offset = step(WrittenTime.scan(site, "utcOffset", state));
            case TimeFormat.Field field -> unused.add(new Reading(field.letter(), step(field(field))));
        }
    }

    /// Moves on to a state, and gives what it has read.
    private Op step(Op next) {
        state = next;
        return WrittenTime.value(site, next);
    }

    private Op field(TimeFormat.Field field) {
        List<String> names = FormatFields.names(field.letter()).stream()
                .map(name -> name.toLowerCase(Locale.ROOT))
                .toList();
        if (!names.isEmpty()) {
            return WrittenTime.scan(
                    site, "name", state, FormatFields.table(site, names), names.size(), FormatFields.NAME_BYTES);
        }
        Op start = FormatFields.padding(field) == ' ' ? WrittenTime.scan(site, "spaces", state) : state;
        int width = FormatFields.width(field.letter());
        return switch (field.letter()) {
            case 's' -> WrittenTime.scan(site, "signed", start, 1, MOST_EPOCH_DIGITS, MOST_EPOCH_DIGITS);
            case 'Y', 'G' -> WrittenTime.scan(site, "year", start);
            default ->
                width == 2
                        ? WrittenTime.scan(site, "pair", start, true)
                        : WrittenTime.scan(site, "number", start, 1, width);
        };
    }

    private Optional<Reading> find(String letters) {
        return unused.stream()
                .filter(reading -> letters.indexOf(reading.letter()) >= 0)
                .findFirst();
    }

    /// The first field that has one of these letters, which then needs no check.
    private @Nullable Op take(String letters) {
        Optional<Reading> found = find(letters);
        found.ifPresent(unused::remove);
        return found.map(Reading::value).orElse(null);
    }

    private Op take(String letters, long otherwise) {
        return Objects.requireNonNullElse(take(letters), counts.of(otherwise));
    }

    private Op year(String whole, String twoDigits) {
        if (find(whole).isPresent() || find(twoDigits + "C").isEmpty()) {
            return take(whole, 1970);
        }
        Op last = take(twoDigits, 0);
        return take("C") instanceof Op century
                ? counts.add(counts.multiply(century, 100), last)
                : counts.add(counts.rest(counts.subtract(last, FIRST_SHORT_YEAR), 100), FIRST_SHORT_YEAR);
    }

    /// A day of the year or a week stays among the unused, so that one that lies outside the year fails its check.
    private Op day() {
        Reading within = find("mbBde").isPresent() ? null : find("jVUW").orElse(null);
        if (within == null) {
            return TimeConstructors.day(site, year("Y", "y"), take("mbB", 1), take("de", 1));
        }
        Op year = within.letter() == 'V' && find("Gg").isPresent() ? year("G", "g") : year("Y", "y");
        if (within.letter() == 'j') {
            return site.call(Calendars.class, "day", year, 1L, within.value());
        }
        long start = within.letter() == 'U' ? Weeks.SUNDAY : Weeks.MONDAY;
        Op intoWeek =
                counts.rest(counts.subtract(find("uwaA").map(Reading::value).orElse(counts.of(start)), start), 7);
        return counts.add(
                site.call(
                        Weeks.class,
                        "firstDay",
                        year,
                        within.value(),
                        start,
                        within.letter() == 'V' ? Weeks.MAJORITY : 0L),
                intoWeek);
    }

    private Op secondOfDay() {
        Op hour = take("Hk");
        if (hour == null) {
            Op onDial = find("Il").map(Reading::value).orElse(counts.of(0));
            hour = counts.add(counts.rest(onDial, 12), counts.multiply(counts.subtract(take("pP", 1), 1), 12));
        }
        return TimeConstructors.secondOfDay(site, hour, take("M", 0), take("S", 0));
    }
}
