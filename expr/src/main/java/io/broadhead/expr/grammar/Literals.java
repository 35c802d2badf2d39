package io.broadhead.expr.grammar;

import static java.util.Objects.requireNonNull;

import io.broadhead.expr.ByteString;
import io.broadhead.expr.CalendarInterval;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Refined;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.Schema;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// Reads the values of each type.
final class Literals {
    /// A float in decimal notation. Java's own grammar is wider: it also takes `1d` and `0x1p3`.
    static final Pattern FLOAT =
            Pattern.compile("(?i)[+-]?(?:(?:\\d++\\.?\\d*+|\\.\\d++)(?:e[+-]?\\d++)?|inf|infinity|nan)");

    private static final Pattern INTEGER = Pattern.compile("[+-]?\\d{1,40}");
    private static final Pattern DECIMAL = Pattern.compile("[+-]?\\d{1,80}(\\.\\d{1,80})?");

    private static final Pattern INTERVAL = Pattern.compile("P(-?\\d+)M(-?\\d+)D(T.+)");

    private final Tokens tokens;

    Literals(Tokens tokens) {
        this.tokens = tokens;
    }

    DataType type() {
        return new TypeReader(tokens, this).type();
    }

    /// The type that a literal's head names, having read its parameters, or null if it names none.
    @Nullable
    DataType typeOfLiteral(String head) {
        return new TypeReader(tokens, this).ofLiteral(head);
    }

    Scalar value(DataType type) {
        int start = tokens.position();
        Object value = switch (type) {
            case DataType.Nothing _ -> throw tokens.unexpected("null");
            case DataType.Binary _ -> bytes();
            case DataType.TimeOfDay _ -> temporal("a time such as 12:00:00", LocalTime::parse);
            case DataType.Elapsed _ -> temporal("a duration such as PT1H30M", Duration::parse);
            case DataType.MonthDayNano _ -> temporal("an interval such as P1M2DT3S", Literals::interval);
            case DataType.MapOf map -> entries(map);
            case DataType.UnionOf union -> variant(union.variants());
            case DataType.Text _, DataType.Categories _ -> tokens.string("a string");
            case DataType.Bool _ -> Boolean.valueOf(matching("true or false", "true|false"));
            case DataType.Int _ -> integer();
            case DataType.Floating(int bits) -> bits == 32 ? (Object) Float.valueOf(real()) : (Object) number();
            case DataType.Decimal _, DataType.Decimal256 _ -> new BigDecimal(matching("a decimal number", DECIMAL));
            case DataType.Days _ -> temporal("a date such as 2024-01-31", LocalDate::parse);
            case DataType.Timestamp(var _, String zone) ->
                zone == null
                        ? temporal("a time such as 2024-01-31T12:00:00", LocalDateTime::parse)
                        : temporal("an instant such as 2024-01-31T12:00:00Z", Instant::parse);
            case Refined refined -> requireNonNull(value(refined.base()).value());
            case DataType.ListOf(DataType element) -> elements(element);
            case DataType.StructOf(Schema fields) -> fields(fields);
        };
        return tokens.blaming(start, () -> Scalar.of(type, value));
    }

    private @Nullable Object part(DataType type) {
        return tokens.accepts("null") ? null : value(type).value();
    }

    private List<@Nullable Object> elements(DataType type) {
        List<@Nullable Object> elements = new ArrayList<>();
        tokens.expect('(');
        while (!tokens.at(')')) {
            elements.add(part(type));
        }
        tokens.expect(')');
        return elements;
    }

    private Map<String, @Nullable Object> fields(Schema fields) {
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        tokens.expect('(');
        fields.names().forEach(name -> values.put(name, part(fields.dtype(name))));
        tokens.expect(')');
        return values;
    }

    private Map<Object, @Nullable Object> entries(DataType.MapOf type) {
        Map<Object, @Nullable Object> entries = new LinkedHashMap<>();
        tokens.expect('(');
        while (!tokens.at(')')) {
            tokens.expect('(');
            int start = tokens.position();
            Object key = requireNonNull(value(type.key()).value());
            if (entries.containsKey(key)) {
                throw tokens.error(start, "the map has this key already");
            }
            entries.put(key, part(type.value()));
            tokens.expect(')');
        }
        tokens.expect(')');
        return entries;
    }

    private Map.Entry<String, Object> variant(Schema variants) {
        tokens.expect('(');
        int start = tokens.position();
        String name = tokens.string("a variant's name");
        if (!variants.contains(name)) {
            throw tokens.error(start, Suggestions.unknown("variant", name, variants.names()));
        }
        Object value = requireNonNull(value(variants.dtype(name)).value());
        tokens.expect(')');
        return Map.entry(name, value);
    }

    ByteString bytes() {
        String digits = matching("bytes such as 0x00ff", "0x(?:\\p{XDigit}{2})*+");
        return ByteString.of(HexFormat.of().parseHex(digits, 2, digits.length()));
    }

    private static CalendarInterval interval(String text) {
        Matcher fields = INTERVAL.matcher(text);
        if (!fields.matches()) {
            throw new DateTimeException(text);
        }
        return new CalendarInterval(
                Integer.parseInt(fields.group(1)),
                Integer.parseInt(fields.group(2)),
                Duration.parse("P" + fields.group(3)).toNanos());
    }

    BigInteger integer() {
        return new BigInteger(matching("an integer", INTEGER));
    }

    int count(String expected) {
        return Integer.parseInt(matching(expected, "\\d{1,9}"));
    }

    double number() {
        return Double.parseDouble(real());
    }

    private String real() {
        return inJavaSpelling(matching("a number", FLOAT));
    }

    /// Text that matches [#FLOAT], as `Double.parseDouble` wants it.
    static String inJavaSpelling(String number) {
        return switch (number.charAt(number.length() - 1)) {
            case 'n', 'N' -> "NaN";
            case 'f', 'F', 'y', 'Y' -> number.startsWith("-") ? "-Infinity" : "Infinity";
            default -> number;
        };
    }

    private Object temporal(String expected, Function<String, Object> parse) {
        int start = tokens.position();
        try {
            return parse.apply(tokens.word(expected));
        } catch (DateTimeException | ArithmeticException | NumberFormatException _) {
            throw tokens.error(start, "expected " + expected);
        }
    }

    private String matching(String expected, String pattern) {
        return matching(expected, Pattern.compile(pattern));
    }

    private String matching(String expected, Pattern pattern) {
        int start = tokens.position();
        String word = tokens.word(expected);
        if (!pattern.matcher(word).matches()) {
            throw tokens.error(start, "expected " + expected);
        }
        return word;
    }
}
