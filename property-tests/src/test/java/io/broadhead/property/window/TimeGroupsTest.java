package io.broadhead.property.window;

import static io.broadhead.expr.Exprs.col;
import static io.broadhead.expr.Exprs.len;

import io.broadhead.expr.Closed;
import io.broadhead.expr.DataType;
import io.broadhead.expr.DynamicGroups;
import io.broadhead.expr.Expr;
import io.broadhead.expr.RollingGroups;
import io.broadhead.expr.TimeUnit;
import io.broadhead.property.generate.Dice;
import java.time.Duration;
import java.time.Instant;
import java.time.Period;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAmount;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.PrimitiveIterator;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.jspecify.annotations.Nullable;

/// Dynamic and rolling groups around changes of the clocks and the ends of months, against `java.time` and
/// a test of every row for every window.
class TimeGroupsTest {
    private static final List<String> ZONES = List.of("UTC", "Europe/Berlin", "Australia/Lord_Howe", "Asia/Kolkata");
    private static final List<String> MOMENTS =
            List.of("2024-03-31T01:00:00Z", "2023-10-29T01:00:00Z", "2024-04-06T15:00:00Z", "1969-12-31T23:00:00Z");

    private static final List<Expr> SUMMARY = List.of(
            len(),
            col("x").sum(),
            col("x").max().alias("max"),
            col("x").first().alias("first"),
            col("x").last().alias("last"));

    private record Step(String text, TemporalAmount amount, int minutes) {
        ZonedDateTime add(ZonedDateTime time, int times) {
            return time.plus(
                    amount instanceof Period period
                            ? period.multipliedBy(times)
                            : ((Duration) amount).multipliedBy(times));
        }
    }

    private static final Step QUARTER = new Step("15m", Duration.ofMinutes(15), 15);
    private static final Step HOURS = new Step("3h", Duration.ofHours(3), 180);
    private static final Step DAY = new Step("1d", Period.ofDays(1), 1440);
    private static final Step DAYS = new Step("3d", Period.ofDays(3), 4320);
    private static final Step MONTH = new Step("1mo", Period.ofMonths(1), 43_200);

    private record Row(int number, @Nullable Object key, ZonedDateTime time) {}

    /// Times within about `minutes` of a moment, on quarters of an hour so that many meet a boundary.
    private static Sample sample(Dice dice, ZoneId zone, int minutes) {
        Instant moment = Instant.parse(dice.pick(MOMENTS));
        int count = dice.between(1, 40);
        IntStream quarters = IntStream.generate(() -> dice.between(-minutes / 15, minutes / 15))
                .limit(count);
        PrimitiveIterator.OfInt times = (dice.oneIn(2) ? quarters.sorted() : quarters).iterator();
        return new Sample(dice, count)
                .with("g", DataType.INT8, true, 2)
                .with(
                        "t",
                        DataType.timestamp(TimeUnit.MILLISECOND, zone.getId()),
                        () -> moment.plusSeconds(900L * times.nextInt()))
                .with("x", DataType.INT64, () -> dice.between(0, 99));
    }

    private static List<Row> rowsByTime(Sample sample, ZoneId zone) {
        return IntStream.range(0, sample.count())
                .filter(row -> sample.column("t").get(row) != null)
                .mapToObj(row -> new Row(
                        row,
                        sample.column("g").get(row),
                        ((Instant) sample.column("t").get(row)).atZone(zone)))
                .sorted(Comparator.comparing(row -> row.time.toInstant()))
                .toList();
    }

    private static List<Row> inWindow(
            List<Row> rows, @Nullable Object key, ZonedDateTime start, ZonedDateTime end, Closed closed) {
        return rows.stream()
                .filter(row -> Objects.equals(row.key, key))
                .filter(row -> row.time.isAfter(start)
                        || (row.time.isEqual(start) && (closed == Closed.LEFT || closed == Closed.BOTH)))
                .filter(row -> row.time.isBefore(end)
                        || (row.time.isEqual(end) && (closed == Closed.RIGHT || closed == Closed.BOTH)))
                .toList();
    }

    private static List<@Nullable Object> values(Sample sample, List<Row> rows) {
        return rows.stream().map(row -> sample.column("x").get(row.number)).toList();
    }

    private static List<List<@Nullable Object>> transposed(List<List<@Nullable Object>> rows, int width) {
        return IntStream.range(0, width)
                .mapToObj(column -> rows.stream().map(row -> row.get(column)).toList())
                .toList();
    }

    @Property(tries = 200)
    void dynamicGroupsAreTheWindowsThatHoldRows(@ForAll Random random) {
        Dice dice = new Dice(random);
        ZoneId zone = ZoneId.of(dice.pick(ZONES));
        Step every = dice.pick(List.of(QUARTER, DAY, MONTH));
        Step period = dice.oneIn(2)
                ? every
                : dice.pick(every.equals(QUARTER) ? List.of(HOURS, DAY) : List.of(HOURS, DAYS, MONTH));
        boolean usual = dice.oneIn(3);
        int offset = usual || dice.oneIn(2) ? 0 : dice.between(-9, 9) * 15;
        Closed closed = usual ? Closed.LEFT : dice.pick(List.of(Closed.values()));
        boolean fromFirstRow = !usual && dice.oneIn(4);
        Sample sample = sample(dice, zone, dice.pick(List.of(2, 5, 150)) * every.minutes);
        List<Row> rows = rowsByTime(sample, zone);
        List<List<@Nullable Object>> expected = new ArrayList<>();
        for (Object key : sample.column("g").stream().distinct().toList()) {
            List<ZonedDateTime> times = rows.stream()
                    .filter(row -> Objects.equals(row.key, key))
                    .map(Row::time)
                    .toList();
            if (times.isEmpty()) {
                continue;
            }
            ZonedDateTime first = times.getFirst();
            ZonedDateTime midnight =
                    (every.equals(MONTH) ? first.withDayOfMonth(1) : first).truncatedTo(ChronoUnit.DAYS);
            ZonedDateTime origin = fromFirstRow || every.equals(QUARTER) ? first : midnight;
            origin = fromFirstRow ? origin : origin.plusMinutes(offset);
            int number = 0;
            while (!fromFirstRow
                    && (every.add(origin, number).isAfter(first)
                            || (every.add(origin, number).isEqual(first) && !closed.holdsStart()))) {
                number--;
            }
            for (; !every.add(origin, number).isAfter(times.getLast()); number++) {
                ZonedDateTime start = every.add(origin, number);
                ZonedDateTime end = period.equals(every) ? every.add(origin, number + 1) : period.add(start, 1);
                List<Row> members = inWindow(rows, key, start, end, closed);
                if (!members.isEmpty()) {
                    expected.add(Arrays.asList(
                            key,
                            start.toInstant(),
                            end.toInstant(),
                            members.getFirst().time.toInstant(),
                            values(sample, members)));
                }
            }
        }
        DynamicGroups windows = new DynamicGroups(
                every.text, period.text, offset + "m", closed, DynamicGroups.Label.DATAPOINT, true, fromFirstRow);
        sample.expect(frame -> frame.groupByDynamic("t", windows, "g").agg(col("x")), transposed(expected, 5));
        sample.expect(
                frame -> frame.groupByDynamic(
                                "t", windows.withLabel(DynamicGroups.Label.LEFT).withBoundaries(false), "g")
                        .agg(col("x")),
                Stream.of(0, 1, 4).map(transposed(expected, 5)::get).toList());
        sample.expect(
                frame -> frame.groupByDynamic(
                                "t", windows.withLabel(DynamicGroups.Label.LEFT).withBoundaries(false), "g")
                        .agg(SUMMARY)
                        .drop("g", "t"),
                transposed(
                        expected.stream()
                                .map(row -> summary((List<?>) row.getLast()))
                                .toList(),
                        5));
    }

    @Property(tries = 150)
    void rollingGroupsHoldThePeriodBesideEachRow(@ForAll Random random) {
        Dice dice = new Dice(random);
        ZoneId zone = ZoneId.of(dice.pick(ZONES));
        Step period = dice.pick(List.of(HOURS, DAY, MONTH));
        Step offset = dice.oneIn(2) ? null : dice.pick(List.of(QUARTER, HOURS, DAY));
        int sign = dice.oneIn(3) ? 1 : -1;
        Closed closed = dice.pick(List.of(Closed.values()));
        Sample sample = sample(dice, zone, period.minutes * 11 / 10);
        List<Row> rows = rowsByTime(sample, zone);
        List<List<@Nullable Object>> lists = new ArrayList<>(Collections.nCopies(sample.count(), List.of()));
        for (Row row : rows) {
            ZonedDateTime start = offset == null ? period.add(row.time, -1) : offset.add(row.time, sign);
            lists.set(
                    row.number,
                    values(
                            sample,
                            inWindow(rows, row.key, start, offset == null ? row.time : period.add(start, 1), closed)));
        }
        RollingGroups windows =
                new RollingGroups(period.text, offset == null ? null : (sign < 0 ? "-" : "") + offset.text, closed);
        Expr x = col("x");
        sample.expect(
                frame -> frame.rolling("t", windows, "g").agg(x),
                List.of(sample.column("g"), sample.column("t"), lists));
        sample.expect(
                frame -> frame.rolling("t", windows, "g").agg(SUMMARY).drop("g", "t"),
                transposed(lists.stream().map(TimeGroupsTest::summary).toList(), 5));
    }

    private static List<@Nullable Object> summary(List<?> window) {
        List<Long> values =
                window.stream().filter(Objects::nonNull).map(Long.class::cast).toList();
        return Arrays.asList(
                window.size(),
                values.stream().reduce(Long::sum).orElse(null),
                values.stream().reduce(Long::max).orElse(null),
                window.isEmpty() ? null : window.getFirst(),
                window.isEmpty() ? null : window.getLast());
    }
}
