package io.broadhead.benchmarks.functions;

import io.broadhead.expr.DataType;
import io.broadhead.expr.TimeUnit;
import java.time.Duration;
import java.util.List;

final class TimeCalls {
    private static final String STAMP = "'%Y-%m-%d %H:%M:%S'";
    private static final String BERLIN = "'Europe/Berlin'";

    static final List<Call> ALL = List.of(
            new Call("year", c -> c.get("t").dt().year(), "year(t)", "t.dt.year()", "pc.year(t)"),
            new Call("month_of_date", c -> c.get("d").dt().month(), "month(d)", "d.dt.month()", "pc.month(d)"),
            new Call(
                    "weekday",
                    c -> c.get("t").dt().weekday(),
                    "isodow(t)",
                    "t.dt.weekday()",
                    "pc.day_of_week(t, count_from_zero=False)"),
            new Call("iso_week", c -> c.get("t").dt().week(), "week(t)", "t.dt.week()", "pc.iso_week(t)"),
            new Call("hour", c -> c.get("t").dt().hour(), "hour(t)", "t.dt.hour()", "pc.hour(t)"),
            new Call(
                    "hour_in_zone",
                    c -> c.get("t")
                            .pipe(t ->
                                    t.dt().convertTimeZone("Europe/Berlin").dt().hour()),
                    "hour(timezone(" + BERLIN + ", timezone('UTC', t)))",
                    "t.dt.convertTimeZone(" + BERLIN + ").dt.hour()",
                    "pc.hour(t.cast(pa.timestamp('us', " + BERLIN + ")))"),
            new Call(
                    "truncate",
                    c -> c.get("t").dt().truncate("1h"),
                    "date_trunc('hour', t)",
                    "t.dt.truncate('1h')",
                    "pc.floor_temporal(t, unit='hour')"),
            new Call(
                    "truncate_month",
                    c -> c.get("t").dt().truncate("1mo"),
                    "date_trunc('month', t)::TIMESTAMP",
                    "t.dt.truncate('1mo')",
                    "pc.floor_temporal(t, unit='month')"),
            new Call(
                    "add_hour",
                    c -> c.get("t").add(Duration.ofHours(1)),
                    "t + INTERVAL 1 HOUR",
                    null,
                    "pc.add_checked(t, pa.scalar(3600, pa.duration('s')))"),
            new Call("add_month", c -> c.get("t").dt().offsetBy("1mo"), "t + INTERVAL 1 MONTH", null, null),
            new Call(
                    "days_between",
                    c -> c.get("t").dt().daysBetween(c.get("u")),
                    "date_diff('day', t, u)",
                    null,
                    "pc.days_between(t, u)"),
            new Call(
                    "strftime",
                    c -> c.get("t").dt().strftime("%d/%m/%Y %H:%M"),
                    "strftime(t, '%d/%m/%Y %H:%M')",
                    "t.dt.strftime('%d/%m/%Y %H:%M')",
                    "pc.strftime(t, '%d/%m/%Y %H:%M')"),
            new Call(
                    "strptime",
                    c -> c.get("stamp").str().toDatetime("%Y-%m-%d %H:%M:%S"),
                    "strptime(stamp, " + STAMP + ")",
                    "stamp.str.strptime(pl.Datetime, " + STAMP + ")",
                    "pc.strptime(stamp, " + STAMP + ", 'us')"),
            new Call(
                    "cast_text",
                    c -> c.get("stamp").cast(DataType.timestamp(TimeUnit.MICROSECOND)),
                    "stamp::TIMESTAMP",
                    "stamp.str.strptime(pl.Datetime)",
                    "stamp.cast(pa.timestamp('us'))"));

    private TimeCalls() {}
}
