"""Dates, times, durations and intervals."""

from collections.abc import Callable

import pyarrow as pa

from oracle import signatures
from oracle.function import Function
from oracle.grammar import time_type
from oracle.signatures import Operand, Rule
from oracle.temporal import conversions, fields, moves, ranges, rounding, rules, text
from oracle.temporal.clock import DAY, SECOND, UNITS, each
from oracle.temporal.conversions import from_fields, saving
from oracle.temporal.rules import clocked, counted, dated, in_turn, integer, point
from oracle.values import Value

I32, I64 = pa.int32(), pa.int64()
DAY_OF_WEEK = ("count_from_zero", "week_start")
WEEK = ("week_starts_monday", "count_from_zero", "first_week_is_fully_in_year")
ROUNDING = ("multiple", "unit", "week_starts_monday", "ceil_is_strictly_greater", "calendar_based_origin")
BUSINESS = ("week_mask", "holidays")
DATES, POINTS = in_turn(dated, dated), in_turn(point, point)
PERIOD = signatures.with_text(counted, rounding.text_periods)
WEEKDAY = fields.field("day_of_week", I32, count_from_zero=False)


def rows(rule: Rule, to: pa.DataType, row: Callable[..., object]) -> Function:
    return Function(rule, lambda *arrays: each(row, to, *arrays))


def replaced(operands: list[Operand], count: int) -> list[Value]:
    values = in_turn(dated, *[integer] * 7)(operands, count)
    conversions.check_replaced(values[0].type, list(operands[4:]))
    return values


def parsing(to: pa.DataType) -> Function:
    return Function(
        signatures.strings,
        lambda texts, **options: text.parse(texts, to, options["format"], error_is_null=options["error_is_null"]),
        options=("format", "error_is_null"),
    )


FIELDS = {
    "millennium": Function(dated, fields.year("year", I32, lambda year: (year - 1) // 1000 + 1)),
    "century": Function(dated, fields.year("year", I32, lambda year: (year - 1) // 100 + 1)),
    **{name: Function(dated, fields.year(name, I32)) for name in ("year", "iso_year")},
    "us_year": Function(dated, fields.year("us_year", I64)),
    **{name: Function(dated, fields.field(name, I32)) for name in ("quarter", "month", "day", "day_of_year")},
    "days_in_month": rows(dated, I32, lambda at: moves.month_length(at.year, at.time.month)),
    "is_leap_year": Function(dated, fields.field("is_leap_year", pa.bool_())),
    "weekday": Function(dated, WEEKDAY),
    "day_of_week": Function(dated, fields.field("day_of_week", I64), options=DAY_OF_WEEK),
    "iso_week": Function(dated, fields.field("iso_week", I32)),
    "us_week": Function(dated, fields.field("us_week", I64)),
    "week": Function(dated, fields.field("week", I64), options=WEEK),
    "year_month_day": Function(
        dated,
        fields.struct(year=fields.year("year", I32), month=fields.field("month", I32), day=fields.field("day", I32)),
    ),
    "iso_calendar": Function(
        dated,
        fields.struct(
            iso_year=fields.year("iso_year", I32), iso_week=fields.field("iso_week", I32), iso_day_of_week=WEEKDAY
        ),
    ),
    **{name: Function(clocked, fields.field(name, I32)) for name in ("hour", "minute", "second")},
    **{name: Function(clocked, fields.of_second(name, I32)) for name in ("millisecond", "microsecond", "nanosecond")},
    "subsecond": Function(clocked, fields.of_second("subsecond", pa.float64())),
    "microsecond_of_second": rows(clocked, I32, lambda at: at.nanos % SECOND // 1000),
    "nanosecond_of_second": rows(clocked, I32, lambda at: at.nanos % SECOND),
    "date_of": rows(dated, pa.date32(), lambda at: at.wall),
    "time_of": Function(clocked, lambda x: each(lambda at: at.wall % DAY, time_type(x.type.unit), x)),
}
STEPS = {
    "truncate": Function(PERIOD, rounding.by_text("floor")),
    "round_to_period": Function(PERIOD, rounding.by_text("round")),
    **{
        f"{mode}_temporal": Function(counted, rounding.by_options(mode), options=ROUNDING)
        for mode in ("floor", "ceil", "round")
    },
    "offset_by": Function(signatures.with_text(dated, moves.Duration.parse), moves.offset_by),
    "add_duration": Function(in_turn(rules.with_unit, rules.duration), moves.add_duration),
    "add_interval": Function(in_turn(dated, rules.interval), moves.add_interval),
    "month_start": Function(dated, moves.month_start),
    "month_end": Function(dated, moves.month_end),
    "is_business_day": Function(dated, moves.is_business_day, options=BUSINESS),
    "add_business_days": Function(in_turn(dated, integer), moves.add_business_days, options=(*BUSINESS, "roll")),
    "business_day_count": Function(DATES, moves.business_day_count, options=BUSINESS),
}
DIFFERENCES = {
    **{f"{unit}s_between": Function(DATES, fields.between(unit)) for unit in ("year", "quarter", "month", "day")},
    **{f"{unit}s_between": Function(POINTS, fields.between(unit)) for unit, size in UNITS.items() if size < DAY},
    "weeks_between": Function(DATES, fields.between("week"), options=DAY_OF_WEEK),
    "month_interval_between": Function(DATES, fields.month_interval),
    "day_time_interval_between": Function(POINTS, fields.day_time_interval),
    "month_day_nano_interval_between": Function(POINTS, fields.month_day_nano_interval),
}
ZONES = {
    "assume_timezone": Function(
        rules.unzoned, conversions.assume_timezone, options=("timezone", "ambiguous", "nonexistent")
    ),
    "to_timezone": Function(rules.timestamp, conversions.to_timezone, options=("timezone",)),
    "local_timestamp": Function(rules.timestamp, lambda x: each(lambda at: at.wall, pa.timestamp(x.type.unit), x)),
    "utc_offset": rows(rules.timestamp, I32, lambda at: at.offset // SECOND),
    "base_utc_offset": rows(rules.zoned, pa.duration("ms"), lambda at: at.offset - saving(at)),
    "dst_offset": rows(rules.zoned, pa.duration("ms"), saving),
    "is_dst": rows(rules.zoned, pa.bool_(), lambda at: saving(at) != 0),
}
CONVERSIONS = {
    "make_date": rows(in_turn(*[integer] * 3), pa.date32(), from_fields),
    "make_time": rows(in_turn(*[integer] * 4), pa.time64("us"), lambda *time: from_fields(1970, 1, 1, *time)),
    "make_timestamp": rows(in_turn(*[integer] * 7), pa.timestamp("us"), from_fields),
    "replace_time_fields": Function(replaced, conversions.replace, options=("ambiguous",)),
    "combine": Function(in_turn(dated, rules.time), conversions.combine, options=("unit",)),
    "epoch": Function(dated, lambda x, unit: each(lambda at: at.nanos // UNITS[unit], I64, x), options=("unit",)),
    "from_epoch": Function(integer, conversions.from_epoch, options=("unit",)),
    "duration_total": Function(rules.duration, conversions.total, options=("unit", "fractional")),
    "make_duration": Function(integer, conversions.make_duration, options=("unit",)),
    "cast_time_unit": Function(rules.with_unit, conversions.cast_time_unit, options=("unit",)),
    "make_interval": Function(in_turn(*[integer] * 3), conversions.make_interval),
    "interval_month_field": rows(rules.interval, I32, lambda by: by.months),
    "interval_day_field": rows(rules.interval, I32, lambda by: by.days),
    "interval_nanosecond_field": rows(rules.interval, I64, lambda by: by.nanoseconds),
    "strftime": Function(point, text.strftime, options=("format",)),
    "strptime": Function(
        signatures.strings, text.strptime, options=("format", "unit", "error_is_null", "timezone", "ambiguous")
    ),
    "parse_date": parsing(pa.date32()),
    "parse_time": parsing(pa.time64("ns")),
}
RANGES = {
    "date_ranges": ranges.function(DATES, pa.date32()),
    "datetime_ranges": ranges.function(DATES),
    "time_ranges": ranges.function(in_turn(rules.time, rules.time)),
}
FUNCTIONS = FIELDS | STEPS | DIFFERENCES | ZONES | CONVERSIONS | RANGES
