package io.broadhead.expr;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// The days on which there is business: `BusinessDays.defaults().withHolidays(List.of(christmas))`.
///
/// @param week the days of the week that are worked, of which there must be one
public record BusinessDays(Set<DayOfWeek> week, Set<LocalDate> holidays) {
    /// Where counting starts from a day that is not a business day.
    public enum Roll {
        RAISE,
        /// From the next business day.
        FORWARD,
        /// From the last business day.
        BACKWARD
    }

    public BusinessDays {
        week = Set.copyOf(week);
        holidays = Set.copyOf(holidays);
    }

    /// Monday to Friday, with no holidays.
    public static BusinessDays defaults() {
        return new BusinessDays(EnumSet.range(DayOfWeek.MONDAY, DayOfWeek.FRIDAY), Set.of());
    }

    public BusinessDays withWeek(DayOfWeek... worked) {
        return new BusinessDays(Set.copyOf(List.of(worked)), holidays);
    }

    public BusinessDays withHolidays(Collection<LocalDate> dates) {
        return new BusinessDays(week, Set.copyOf(dates));
    }

    Compound.Call head(String function) {
        return new Compound.Call(function)
                .with(
                        "week_mask",
                        Stream.of(DayOfWeek.values())
                                .map(day -> week.contains(day) ? "1" : "0")
                                .collect(Collectors.joining()))
                .with(
                        "holidays",
                        holidays.stream().sorted().map(LocalDate::toString).collect(Collectors.joining(" ")));
    }
}
