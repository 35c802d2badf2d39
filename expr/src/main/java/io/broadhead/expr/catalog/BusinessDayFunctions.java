package io.broadhead.expr.catalog;

import io.broadhead.expr.BusinessDays;
import io.broadhead.expr.DataType;
import io.broadhead.expr.FunctionOptions;
import io.broadhead.expr.Option;
import io.broadhead.expr.body.Workdays;
import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.scalar.Site;
import io.broadhead.expr.time.BusinessCalendar;
import java.util.List;

/// Counting in business days.
final class BusinessDayFunctions {
    private static final Option[] CALENDAR = {Option.text("week_mask", "1111100"), Option.text("holidays", "")};

    /// Further than any date reaches, and near enough that seconds do not overflow.
    private static final long MOST_DAYS = 1L << 40;

    /// A call's calendar, as operands.
    private record Ranks(Site site, long week, Op holidays, Op count) {
        static Ranks of(Site site) {
            BusinessCalendar calendar = calendar(site.options());
            int count = calendar.holidays().length / Workdays.HOLIDAY_BYTES;
            return new Ranks(
                    site,
                    calendar.week(),
                    site.graph().parameter(calendar.holidays()),
                    count == 0 ? site.graph().constant(0) : site.graph().parameter(count));
        }

        /// The business days before a day, counted from some day long ago.
        Op before(Op day) {
            return site.call(Workdays.class, "rank", day, week, holidays, count);
        }

        Op through(Op day) {
            return before(new Counts(site).add(day, 1));
        }

        Op includes(Op day) {
            return new Counts(site).unequal(before(day), through(day));
        }

        Op dayOf(Op rank) {
            return site.call(Workdays.class, "day", rank, week, holidays, count);
        }
    }

    private BusinessDayFunctions() {}

    static List<ScalarFunction> all() {
        return List.of(
                TimeRule.DATED
                        .with(CALENDAR)
                        .function(
                                "is_business_day",
                                "Whether the day is worked and no holiday.",
                                checked(TimeRule.Result.is(DataType.BOOLEAN)),
                                site -> Ranks.of(site)
                                        .includes(WallClock.of(site, 0).day())),
                TimeRule.of("a date or timestamp, and an integer", TimeRule.Kind.DATED, TimeRule.Kind.INTEGER)
                        .with(CALENDAR)
                        .with(Option.choice("roll", BusinessDays.Roll.RAISE))
                        .function(
                                "add_business_days",
                                "The value moved by business days.",
                                checked(TimeRule.Result.SAME),
                                BusinessDayFunctions::add),
                TimeRule.of("two dates or timestamps", TimeRule.Kind.DATED, TimeRule.Kind.DATED)
                        .with(CALENDAR)
                        .function(
                                "business_day_count",
                                "The business days from the first up to the second, which is left out.",
                                checked(TimeRule.Result.is(DataType.INT32)),
                                BusinessDayFunctions::count));
    }

    private static BusinessCalendar calendar(FunctionOptions options) {
        return new BusinessCalendar(options.text("week_mask"), options.text("holidays"));
    }

    private static TimeRule.Result checked(TimeRule.Result result) {
        return call -> {
            var _ = calendar(call.options());
            return result.of(call);
        };
    }

    private static Op add(Site site) {
        WallClock clock = WallClock.of(site, 0);
        Counts counts = clock.counts();
        Ranks ranks = Ranks.of(site);
        BusinessDays.Roll roll = site.options().choice("roll", BusinessDays.Roll.class);
        if (roll == BusinessDays.Roll.RAISE) {
            site.failIf(
                    site.graph().not(ranks.includes(clock.day())),
                    "does not start on a business day; roll it forward or backward");
        }
        counts.overflowIf(counts.outside(site.word(1), -MOST_DAYS, MOST_DAYS));
        Op start = roll == BusinessDays.Roll.BACKWARD
                ? counts.subtract(ranks.through(clock.day()), 1)
                : ranks.before(clock.day());
        return clock.movedByDays(counts.subtract(ranks.dayOf(counts.add(start, site.word(1))), clock.day()));
    }

    /// Counting backward also includes the first day and leaves out the second.
    private static Op count(Site site) {
        Counts counts = new Counts(site);
        Ranks ranks = Ranks.of(site);
        Op start = WallClock.of(site, 0).day();
        Op end = WallClock.of(site, 1).day();
        Op shift = counts.select(counts.less(end, start), 1, 0);
        return counts.in32Bits(
                counts.subtract(ranks.before(counts.add(end, shift)), ranks.before(counts.add(start, shift))));
    }
}
