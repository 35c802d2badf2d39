"""Formats, by the C library through Python: pyarrow puts the fraction into %S, and reads February 30."""

import re
from datetime import datetime, timedelta, timezone

import pyarrow as pa
from pyarrow.types import is_date, is_duration, is_time

from oracle.grammar import UNIT_DIGITS
from oracle.temporal.clock import DAY, SECOND, SYMBOLS, Moment, Zone, each, nanos_in, tick, wall_time, zone_name

ISO_DATE = r"(?P<year>[+-]?\d{4,9})-(?P<month>\d\d)-(?P<day>\d\d)"
ISO_TIME = r"(?P<hour>\d\d)(?::(?P<minute>\d\d)(?::(?P<second>\d\d)(?:\.(?P<fraction>\d{1,9}))?)?)?"
ISO_OFFSET = r"(?P<offset>Z|[+-]\d\d(?:(?::\d\d){1,2}|(?:\d\d){0,2}))"
FIELDS = {"year": 1970, "month": 1, "day": 1, "hour": 0, "minute": 0, "second": 0}


def write(at: Moment, form: str) -> str:
    """Python's own year is one with the same calendar, and it has no nanoseconds."""
    time = at.time.replace(tzinfo=timezone(timedelta(seconds=at.offset // SECOND)))
    iso_year = at.year + time.isocalendar().year - time.year
    digits = f"{at.nanos % SECOND:09}"
    own = {
        "Y": f"{at.year:0{4 + (at.year < 0)}}",
        "G": f"{iso_year:0{4 + (iso_year < 0)}}",
        "C": f"{at.year // 100:0{2 + (at.year < 0)}}",
        "s": str(at.nanos // SECOND),
        ":z": time.isoformat()[19:],
        "f": digits[:6],
        ".f": re.sub(r"\.?(000)*$", "", "." + digits),
        **{f"{point}{count}f": point + digits[:count] for point in ("", ".") for count in (3, 6, 9)},
    }
    form = form.replace("%F", "%Y-%m-%d").replace("%c", "%a %b %e %T %Y")
    return time.strftime(re.sub(r"%(%|:z|\.?\d?f|.)", lambda found: own.get(found[1], found[0]), form))


def strftime(times: pa.Array, format: str) -> pa.Array:
    return each(lambda at: write(at, format), pa.string(), times)


def to_string(times: pa.Array) -> pa.Array:
    """pyarrow's own, which lacks distant years, late daylight saving and the seconds of an offset."""
    kind = times.type
    if is_time(kind) or is_duration(kind):
        return times.cast(pa.string())
    form = "%F"
    if not is_date(kind):
        digits = UNIT_DIGITS[kind.unit]
        form += " %T" + (f"%.{digits}f" if digits else "") + {None: "", "UTC": "Z"}.get(kind.tz, "%z")

    def rule(at: Moment) -> str:
        if 1940 < at.year < 2037:
            return pa.scalar(at.nanos // tick(kind), kind).cast(pa.string()).as_py()
        return write(at, form)

    return each(rule, pa.string(), times)


def read_iso(text: str, to: pa.DataType) -> tuple[int, int | None]:
    """The wall time, and its offset if it has one."""
    offset = f"{ISO_OFFSET}?" if zone_name(to) else ""
    pattern = ISO_TIME if is_time(to) else ISO_DATE if is_date(to) else f"{ISO_DATE}(?:[T ]{ISO_TIME}{offset})?"
    found = re.fullmatch(pattern, text, re.ASCII)
    if not found:
        raise ValueError(text)
    part = found.groupdict("")
    wall = wall_time(*(int(part.get(name) or absent) for name, absent in FIELDS.items()))
    zone = part.get("offset")
    ahead = nanos_in(datetime.strptime(zone + "00" * (len(zone) == 3), "%z").utcoffset()) if zone else None
    return wall + int(part.get("fraction", "").ljust(9, "0")), ahead


def read(text: str, form: str, to: pa.DataType) -> tuple[int, int | None]:
    if not form:
        return read_iso(text, to)
    time = datetime.strptime(text, form)
    wall = wall_time(time.year if re.search("%[YyG]", form) else 1970, *time.timetuple()[1:6], time.microsecond)
    return wall, time.tzinfo and nanos_in(time.utcoffset())


def parse(texts: pa.Array, to: pa.DataType, form: str, *, error_is_null: bool, ambiguous: str = "raise") -> pa.Array:
    def rule(text: str) -> int | None:
        try:
            wall, offset = read(text, form, to)
            if is_date(to) or is_time(to):
                result = wall % DAY if is_time(to) else wall
            else:
                result = Zone.of(to).resolve(wall, ambiguous) if offset is None else wall - offset
            if result is not None and not -(2 ** (to.bit_width - 1)) <= result // tick(to) < 2 ** (to.bit_width - 1):
                raise OverflowError
        except (ValueError, ArithmeticError) as error:
            if error_is_null:
                return None
            raise ArithmeticError from error
        return result

    return each(rule, to, texts)


def strptime(texts: pa.Array, format: str, unit: str, error_is_null: bool, timezone: str, ambiguous: str) -> pa.Array:
    to = pa.timestamp(SYMBOLS[unit], timezone or ("UTC" if "%z" in format else None))
    return parse(texts, to, format, error_is_null=error_is_null, ambiguous=ambiguous)


def from_string(texts: pa.Array, to: pa.DataType, *, truncates: bool) -> pa.Array:
    """pyarrow's own reads no times, distant years or seconds of an offset."""

    def rule(text: str) -> int:
        try:
            wall, offset = read_iso(text, to)
        except ValueError as error:
            raise ArithmeticError from error
        if (zone_name(to) and offset is None) or (wall % tick(to) and not truncates):
            raise ArithmeticError
        return wall - (offset or 0)

    return each(rule, to, texts)
