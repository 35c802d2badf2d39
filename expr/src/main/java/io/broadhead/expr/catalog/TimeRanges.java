package io.broadhead.expr.catalog;

import io.broadhead.expr.CalendarUnit;
import io.broadhead.expr.Closed;
import io.broadhead.expr.DataType;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.Option;
import io.broadhead.expr.TimeUnit;
import io.broadhead.expr.time.Interval;
import io.broadhead.expr.time.TimeStep;
import io.broadhead.expr.typed.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;

/// Lists of dates, timestamps or times at regular steps.
final class TimeRanges {
    private TimeRanges() {}

    static List<ScalarFunction> all() {
        return List.of(
                range(
                        "date_ranges",
                        "dates",
                        TimeRule.of("two dates or timestamps", TimeRule.Kind.DATED, TimeRule.Kind.DATED),
                        "1d",
                        (_, _) -> DataType.DATE),
                range(
                        "datetime_ranges",
                        "timestamps",
                        TimeRule.of("two dates or timestamps", TimeRule.Kind.DATED, TimeRule.Kind.DATED),
                        "1d",
                        TimeRanges::timestamps),
                range(
                        "time_ranges",
                        "times",
                        TimeRule.of("two times", TimeRule.Kind.TIME, TimeRule.Kind.TIME),
                        "1h",
                        (ends, _) -> common(ends)));
    }

    /// `element` gives the type of the values from the two ends and the step.
    private static ScalarFunction range(
            String name,
            String values,
            TimeRule ends,
            String interval,
            BiFunction<List<Term>, Interval, DataType> element) {
        TimeRule rule = ends.with(Option.text("interval", interval), Option.choice("closed", Closed.BOTH));
        TimeRule.Result result = call -> {
            Interval step = Interval.parse(call.options().text("interval"));
            DataType type = element.apply(call.terms().subList(0, 2), step);
            if (step.signum() <= 0) {
                throw new InvalidQueryException("a range's interval must be positive, not \"" + step + "\"");
            }
            var _ = TimeStep.of(type, step);
            return DataType.list(type);
        };
        TypeRule given = rule.types(result);
        TypeRule converting = new TypeRule(
                given.accepts(), 2, 2, given.resolver().andThen(found -> found.map(TimeRanges::withEndsAsElements)));
        return rule.ofWords(
                        name,
                        "The " + values + " from the first to the second, an interval apart.",
                        result,
                        OnVectors.MAY_FAIL)
                .computed(converting, OnVectors.MAY_FAIL);
    }

    private static TypeRule.Typing withEndsAsElements(TypeRule.Typing typing) {
        List<Term> terms = new ArrayList<>(typing.arguments());
        terms.subList(0, 2).replaceAll(end -> Casts.promote(end, ((DataType.ListOf) typing.result()).element()));
        return new TypeRule.Typing(terms, typing.result());
    }

    private static DataType common(List<Term> ends) {
        return Promotion.common(ends)
                .orElseThrow(() -> new InvalidQueryException(
                        ends.getFirst().type() + " and " + ends.getLast().type() + " are not on one clock"));
    }

    private static DataType timestamps(List<Term> ends, Interval step) {
        DataType common = common(ends);
        return common instanceof DataType.Days
                ? DataType.timestamp(
                        step.nanos() % CalendarUnit.MICROSECOND.nanos() == 0
                                ? TimeUnit.MICROSECOND
                                : TimeUnit.NANOSECOND)
                : common;
    }
}
