package io.broadhead.expr.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.broadhead.expr.body.Weeks;
import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.scalar.Site;
import io.broadhead.expr.time.TimeFormat;
import java.time.DayOfWeek;
import java.time.Month;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// What each letter of a [TimeFormat] stands for.
final class FormatFields {
    /// The bytes that each name takes in a table: the longest, and a zero.
    static final int NAME_BYTES = 10;

    private FormatFields() {}

    /// The field's value, which for a name is its number from 1.
    static Op value(WallClock clock, char letter) {
        Counts counts = clock.counts();
        return switch (letter) {
            case 'Y' -> clock.calendar("year");
            case 'C' -> counts.wholes(value(clock, 'Y'), 100);
            case 'y' -> counts.rest(value(clock, 'Y'), 100);
            case 'G' -> TimeFieldFunctions.weekYear(clock, Weeks.MONDAY, Weeks.MAJORITY);
            case 'g' -> counts.rest(value(clock, 'G'), 100);
            case 'q' -> clock.calendar("quarter");
            case 'm', 'b', 'B' -> clock.calendar("month");
            case 'd', 'e' -> clock.calendar("dayOfMonth");
            case 'j' -> clock.dayOfYear();
            case 'u', 'a', 'A' -> clock.calendar("weekday");
            case 'w' -> TimeFieldFunctions.dayOfWeek(clock, Weeks.SUNDAY, 0);
            case 'U' -> TimeFieldFunctions.week(clock, Weeks.SUNDAY, 0, true);
            case 'W' -> TimeFieldFunctions.week(clock, Weeks.MONDAY, 0, true);
            case 'V' -> clock.calendar("isoWeek");
            case 'H', 'k' -> clock.hour();
            case 'I', 'l' -> counts.add(counts.rest(counts.add(clock.hour(), 11), 12), 1);
            case 'p', 'P' -> counts.add(counts.divide(clock.hour(), 12), 1);
            case 'M' -> clock.minuteOfHour();
            case 'S' -> clock.secondOfMinute();
            case 's' -> clock.instant();
            default -> throw new IllegalArgumentException("%" + letter + " has no number");
        };
    }

    /// The digits to which the field is padded.
    static int width(char letter) {
        return switch (letter) {
            case 'Y', 'G' -> 4;
            case 'j' -> 3;
            case 'q', 'u', 'w', 's' -> 1;
            default -> 2;
        };
    }

    /// The byte that pads the field, or 0 for none.
    static int padding(TimeFormat.Field field) {
        return switch (field.flag()) {
            case "-" -> 0;
            case "_" -> ' ';
            case "0" -> '0';
            default -> "ekl".indexOf(field.letter()) < 0 ? '0' : ' ';
        };
    }

    /// The names in English, or none for a field that is a number.
    static List<String> names(char letter) {
        return switch (letter) {
            case 'b', 'B' -> capitalized(Month.values());
            case 'a', 'A' -> capitalized(DayOfWeek.values());
            case 'p' -> List.of("AM", "PM");
            case 'P' -> List.of("am", "pm");
            default -> List.of();
        };
    }

    private static List<String> capitalized(Enum<?>[] constants) {
        return Stream.of(constants)
                .map(constant ->
                        constant.name().charAt(0) + constant.name().substring(1).toLowerCase(Locale.ROOT))
                .toList();
    }

    static Op table(Site site, List<String> names) {
        return site.graph()
                .parameter(names.stream()
                        .map(name -> name + "\0".repeat(NAME_BYTES - name.length()))
                        .collect(Collectors.joining())
                        .getBytes(UTF_8));
    }
}
