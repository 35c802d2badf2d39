package io.broadhead.expr.grammar;

import static java.util.Objects.requireNonNull;

import io.broadhead.expr.DataType;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.Schema;
import io.broadhead.expr.TimeUnit;
import io.broadhead.expr.body.Formatting;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Reads types, and the values of each type.
final class Literals {
    private static final Pattern INTEGER = Pattern.compile("[+-]?\\d{1,40}");
    private static final Pattern DECIMAL = Pattern.compile("[+-]?\\d{1,40}(\\.\\d{1,40})?");

    private static final Map<String, DataType> NAMED = Stream.of(
                    DataType.BOOLEAN,
                    DataType.INT8,
                    DataType.INT16,
                    DataType.INT32,
                    DataType.INT64,
                    DataType.UINT8,
                    DataType.UINT16,
                    DataType.UINT32,
                    DataType.UINT64,
                    DataType.FLOAT32,
                    DataType.FLOAT64,
                    DataType.STRING,
                    DataType.DATE)
            .collect(Collectors.toMap(DataType::toString, type -> type, (a, _) -> a, LinkedHashMap::new));

    private final Tokens tokens;
    private int depth;

    Literals(Tokens tokens) {
        this.tokens = tokens;
    }

    DataType type() {
        if (!tokens.opens("dictionary")) {
            return valueType();
        }
        DataType values = valueType();
        tokens.expect(')');
        return DataType.dictionary(values);
    }

    private DataType valueType() {
        boolean parenthesized = tokens.at('(');
        if (parenthesized) {
            tokens.expect('(');
        }
        int start = tokens.position();
        String name = tokens.word("a type");
        DataType type = parenthesized ? parenthesized(name, start) : NAMED.get(name);
        if (type == null) {
            throw tokens.error(start, Suggestions.unknown("type", name, NAMED.keySet()));
        }
        if (parenthesized) {
            tokens.expect(')');
        }
        return type;
    }

    private @Nullable DataType parenthesized(String name, int start) {
        if (!name.equals("list") && !name.equals("struct")) {
            return withParameters(name);
        }
        if (++depth > DataType.Nested.MAX_DEPTH) {
            throw tokens.error(start, "lists and structs may nest " + DataType.Nested.MAX_DEPTH + " deep");
        }
        DataType type = name.equals("list") ? DataType.list(type()) : struct(start);
        depth--;
        return type;
    }

    private DataType struct(int start) {
        List<String> names = new ArrayList<>();
        List<DataType> types = new ArrayList<>();
        while (!tokens.at(')')) {
            names.add(tokens.string("a field's name"));
            types.add(type());
        }
        return tokens.blaming(start, () -> DataType.struct(Schema.of(names, types)));
    }

    /// The type that a literal's head names, having read its parameters, or null if it names none.
    @Nullable
    DataType typeOfLiteral(String head) {
        return NAMED.containsKey(head) ? NAMED.get(head) : withParameters(head);
    }

    private @Nullable DataType withParameters(String name) {
        return tokens.blaming(tokens.position(), () -> switch (name) {
            case "decimal" -> DataType.decimal(count("a precision"), count("a scale"));
            case "timestamp" -> new DataType.Timestamp(unit(), tokens.at('"') ? tokens.string("a zone") : null);
            default -> null;
        });
    }

    private TimeUnit unit() {
        for (TimeUnit unit : TimeUnit.values()) {
            if (tokens.accepts(unit.symbol())) {
                return unit;
            }
        }
        throw tokens.unexpected("a unit: s, ms, us or ns");
    }

    Scalar value(DataType type) {
        int start = tokens.position();
        Object value = switch (type) {
            case DataType.Text _ -> tokens.string("a string");
            case DataType.Bool _ -> Boolean.valueOf(matching("true or false", "true|false"));
            case DataType.Int _ -> integer();
            case DataType.Floating(int bits) -> bits == 32 ? (Object) Float.valueOf(real()) : (Object) number();
            case DataType.Decimal _ -> new BigDecimal(matching("a decimal number", DECIMAL));
            case DataType.Days _ -> temporal("a date such as 2024-01-31", LocalDate::parse);
            case DataType.Timestamp(var _, String zone) ->
                zone == null
                        ? temporal("a time such as 2024-01-31T12:00:00", LocalDateTime::parse)
                        : temporal("an instant such as 2024-01-31T12:00:00Z", Instant::parse);
            case DataType.Dictionary(DataType values) ->
                requireNonNull(value(values).value());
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
        return Formatting.inJavaSpelling(matching("a number", Formatting.FLOAT));
    }

    private Object temporal(String expected, Function<String, Object> parse) {
        int start = tokens.position();
        try {
            return parse.apply(tokens.word(expected));
        } catch (DateTimeParseException _) {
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
