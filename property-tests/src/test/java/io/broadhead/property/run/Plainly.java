package io.broadhead.property.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.broadhead.expr.ByteString;
import io.broadhead.expr.CalendarInterval;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.grammar.Quoting;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/// Values in forms that owe nothing to how the engine stores them.
public final class Plainly {
    private Plainly() {}

    /// JSON for the oracle. Numbers are strings, times are seconds, dates are days, and what has parts is an array.
    public static String json(Scalar scalar) {
        return switch (scalar.value()) {
            case null -> "null";
            case Boolean flag -> flag.toString();
            case String text -> Quoting.quote(text);
            case ByteString bytes -> Quoting.quote(HexFormat.of().formatHex(bytes.toByteArray()));
            case Float number -> Quoting.quote(Double.toString(number.doubleValue()));
            case Double number -> Quoting.quote(number.toString());
            case CalendarInterval(int months, int days, long nanos) ->
                List.of(months, days, nanos).toString();
            case List<?> _, Map<?, ?> _, Map.Entry<?, ?> _ ->
                scalar.parts().stream().map(Plainly::json).toList().toString();
            case Object other -> Quoting.quote(number(other).toPlainString());
        };
    }

    private static BigDecimal number(Object value) {
        return switch (value) {
            case Boolean flag -> flag ? BigDecimal.ONE : BigDecimal.ZERO;
            case LocalDate date -> BigDecimal.valueOf(date.toEpochDay());
            case LocalTime time -> BigDecimal.valueOf(time.toNanoOfDay(), 9);
            case Duration length ->
                BigDecimal.valueOf(length.getSeconds()).add(BigDecimal.valueOf(length.getNano(), 9));
            case Instant time -> number(Duration.ofSeconds(time.getEpochSecond(), time.getNano()));
            case LocalDateTime time -> number(time.toInstant(ZoneOffset.UTC));
            default -> new BigDecimal(value.toString());
        };
    }

    /// The documented order of keys, for two values of one type.
    public static int compare(Scalar a, Scalar b) {
        if (!(a.value() instanceof Object x) || !(b.value() instanceof Object y)) {
            return Boolean.compare(a.isNull(), b.isNull());
        }
        return switch (a.dtype().decoded()) {
            case DataType.Categories type ->
                type.names().indexOf(x) - type.names().indexOf(y);
            case DataType.Text _ -> Arrays.compareUnsigned(((String) x).getBytes(UTF_8), ((String) y).getBytes(UTF_8));
            case DataType.Binary _ ->
                Arrays.compareUnsigned(((ByteString) x).toByteArray(), ((ByteString) y).toByteArray());
            case DataType.Floating _ -> Double.compare(a.asDouble() + 0.0, b.asDouble() + 0.0);
            case DataType.MonthDayNano _ ->
                Comparator.comparingInt(CalendarInterval::months)
                        .thenComparingInt(CalendarInterval::days)
                        .thenComparingLong(CalendarInterval::nanos)
                        .compare((CalendarInterval) x, (CalendarInterval) y);
            case DataType.UnionOf union -> {
                int variants = union.variants().indexOf(a.parts().getFirst().asString())
                        - union.variants().indexOf(b.parts().getFirst().asString());
                yield variants != 0
                        ? variants
                        : compare(a.parts().getLast(), b.parts().getLast());
            }
            case DataType.Nested _ ->
                Arrays.compare(a.parts().toArray(Scalar[]::new), b.parts().toArray(Scalar[]::new), Plainly::compare);
            default -> number(x).compareTo(number(y));
        };
    }
}
