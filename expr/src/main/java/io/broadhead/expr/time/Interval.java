package io.broadhead.expr.time;

import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.grammar.Quoting;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// A duration as Polars spells it: `90m`, `2d12h`, `-1mo`, `3i`. All its parts have one sign.
///
/// Months, weeks and days follow the wall clock, so a day may last 23 hours. Nanoseconds are elapsed time.
///
/// @param indices steps of an integer column, which stand alone
public record Interval(long months, long weeks, long days, long nanos, long indices) {
    public static final Interval ZERO = new Interval(0, 0, 0, 0, 0);

    private static final long SECOND = 1_000_000_000;
    private static final Pattern PART = Pattern.compile("(\\d++)(ns|us|ms|mo|[smhdwqyi])");

    /// Largest first, which is the order in which they are written.
    private static final List<Map.Entry<String, Long>> CLOCK_UNITS = List.of(
            Map.entry("h", 3600 * SECOND),
            Map.entry("m", 60 * SECOND),
            Map.entry("s", SECOND),
            Map.entry("ms", 1_000_000L),
            Map.entry("us", 1_000L),
            Map.entry("ns", 1L));

    /// Reads an optional sign, then counts of the units `ns us ms s m h d w mo q y`, or of `i`.
    ///
    /// @throws InvalidQueryException for any other text
    public static Interval parse(String text) {
        boolean negative = text.startsWith("-");
        Matcher part = PART.matcher(text);
        Interval sum = ZERO;
        int at = negative || text.startsWith("+") ? 1 : 0;
        try {
            do {
                if (!part.region(at, text.length()).lookingAt()) {
                    throw new InvalidQueryException(Quoting.quote(text) + " is not a duration such as \"2d12h\";"
                            + " the units are ns, us, ms, s, m, h, d, w, mo, q, y and i");
                }
                sum = sum.plus(unit(part.group(2)).times(Long.parseLong(part.group(1))));
                at = part.end();
            } while (at < text.length());
        } catch (ArithmeticException | NumberFormatException e) {
            throw new InvalidQueryException("the duration " + Quoting.quote(text) + " is too long", e);
        }
        if (sum.indices != 0 && !sum.equals(unit("i").times(sum.indices))) {
            throw new InvalidQueryException("the duration " + Quoting.quote(text) + " mixes i with units of time");
        }
        return negative ? sum.negate() : sum;
    }

    private static Interval unit(String symbol) {
        return switch (symbol) {
            case "y" -> new Interval(12, 0, 0, 0, 0);
            case "q" -> new Interval(3, 0, 0, 0, 0);
            case "mo" -> new Interval(1, 0, 0, 0, 0);
            case "w" -> new Interval(0, 1, 0, 0, 0);
            case "d" -> new Interval(0, 0, 1, 0, 0);
            case "i" -> new Interval(0, 0, 0, 0, 1);
            default ->
                new Interval(
                        0,
                        0,
                        0,
                        CLOCK_UNITS.stream()
                                .filter(unit -> unit.getKey().equals(symbol))
                                .findFirst()
                                .orElseThrow()
                                .getValue(),
                        0);
        };
    }

    /// Calendar parts stay within 32 bits, so that no arithmetic on days can overflow.
    private Interval plus(Interval other) {
        return new Interval(
                Math.toIntExact(Math.addExact(months, other.months)),
                Math.toIntExact(Math.addExact(weeks, other.weeks)),
                Math.toIntExact(Math.addExact(days, other.days)),
                Math.addExact(nanos, other.nanos),
                Math.addExact(indices, other.indices));
    }

    private Interval times(long factor) {
        return new Interval(
                Math.multiplyExact(months, factor),
                Math.multiplyExact(weeks, factor),
                Math.multiplyExact(days, factor),
                Math.multiplyExact(nanos, factor),
                Math.multiplyExact(indices, factor));
    }

    public Interval negate() {
        return times(-1);
    }

    public int signum() {
        return Long.signum(months | weeks | days | nanos | indices);
    }

    /// Text that [#parse] turns back into an equal interval.
    @Override
    public String toString() {
        if (signum() <= 0) {
            return signum() == 0 ? "0s" : "-" + negate();
        }
        StringBuilder text = new StringBuilder(
                part(months / 12, "y") + part(months % 12, "mo") + part(weeks, "w") + part(days, "d"));
        long left = nanos;
        for (Map.Entry<String, Long> unit : CLOCK_UNITS) {
            text.append(part(left / unit.getValue(), unit.getKey()));
            left %= unit.getValue();
        }
        return text + part(indices, "i");
    }

    private static String part(long count, String symbol) {
        return count == 0 ? "" : count + symbol;
    }
}
