"""Dates and times."""

from oracle import signatures, times
from oracle.function import Function

FUNCTIONS = {
    "year": Function(signatures.times, times.field(lambda at: at.year)),
    "quarter": Function(signatures.times, times.field(lambda at: (at.time.month - 1) // 3 + 1)),
    "month": Function(signatures.times, times.field(lambda at: at.time.month)),
    "day": Function(signatures.times, times.field(lambda at: at.time.day)),
    "weekday": Function(signatures.times, times.field(lambda at: at.time.isoweekday())),
    "day_of_year": Function(signatures.times, times.field(lambda at: at.time.timetuple().tm_yday)),
    "hour": Function(signatures.timestamps, times.field(lambda at: at.time.hour)),
    "minute": Function(signatures.timestamps, times.field(lambda at: at.time.minute)),
    "second": Function(signatures.timestamps, times.field(lambda at: at.time.second)),
    "date_of": Function(signatures.times, times.date_of),
    "truncate": Function(signatures.with_text(signatures.times, times.check_period), times.stepping(times.truncate)),
    "offset_by": Function(
        signatures.with_text(signatures.times, times.Duration.parse), times.stepping(times.offset_by)
    ),
}
