package io.broadhead.expr;

import io.broadhead.expr.grammar.Quoting;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// One typed value, or a typed null.
///
/// | Type | `value()` |
/// |---|---|
/// | bool | `Boolean` |
/// | i8, i16, i32, i64 | `Byte`, `Short`, `Integer`, `Long` |
/// | u8, u16, u32, u64 | `Short`, `Integer`, `Long`, `BigInteger` |
/// | f32, f64 | `Float`, `Double` |
/// | decimal | `BigDecimal` |
/// | str, enum | `String` |
/// | binary | [ByteString] |
/// | date | `LocalDate` |
/// | timestamp | `LocalDateTime`, or `Instant` where it has a zone |
/// | time, duration, interval | `LocalTime`, `Duration`, [CalendarInterval] |
/// | list | an unmodifiable `List`, which may hold nulls |
/// | struct | an unmodifiable `Map` from each field's name, in the fields' order |
/// | map | an unmodifiable `Map`, in the order of its entries |
/// | union | a `Map.Entry` of the variant's name and its value |
///
/// A [Refined] type gives what its base does.
public final class Scalar {
    private final DataType dtype;
    private final @Nullable Object value;

    private Scalar(DataType dtype, @Nullable Object value) {
        this.dtype = dtype;
        this.value = value;
    }

    /// A value of the given type. Any Java number serves, if the type holds it exactly; floats round.
    ///
    /// @throws InvalidQueryException if the type cannot hold the value
    public static Scalar of(DataType dtype, @Nullable Object value) {
        return new Scalar(dtype, value == null ? null : JavaValues.convert(dtype, value));
    }

    public DataType dtype() {
        return dtype;
    }

    public @Nullable Object value() {
        return value;
    }

    public boolean isNull() {
        return value == null;
    }

    /// The value, which must be a whole number that a `long` holds.
    public long asLong() {
        return (Long) JavaValues.convert(DataType.INT64, present());
    }

    /// The nearest `double` to the value, which must be a number.
    public double asDouble() {
        return (Double) JavaValues.convert(DataType.FLOAT64, present());
    }

    public boolean asBoolean() {
        return (Boolean) JavaValues.convert(DataType.BOOLEAN, present());
    }

    public String asString() {
        return (String) JavaValues.convert(DataType.STRING, present());
    }

    /// In order, the elements of a list, the fields of a struct, the entries of a map as structs, or the
    /// name and value of a union's variant. Any other value has none.
    public List<Scalar> parts() {
        return switch (dtype.decoded()) {
            case DataType.MapOf type
            when value instanceof Map<?, ?> map ->
                map.entrySet().stream().map(entry -> entry(type, entry)).toList();
            case DataType.UnionOf union
            when value instanceof Map.Entry<?, ?> entry && entry.getKey() instanceof String name ->
                List.of(
                        new Scalar(DataType.STRING, name),
                        new Scalar(union.variants().dtype(name), entry.getValue()));
            case DataType.ListOf(DataType element)
            when value instanceof List<?> list ->
                list.stream().map(part -> new Scalar(element, part)).toList();
            case DataType.StructOf(Schema fields)
            when value instanceof Map<?, ?> map ->
                fields.names().stream()
                        .map(name -> new Scalar(fields.dtype(name), map.get(name)))
                        .toList();
            default -> List.of();
        };
    }

    private static Scalar entry(DataType.MapOf type, Map.Entry<?, ?> entry) {
        Map<String, @Nullable Object> fields = new HashMap<>();
        fields.put("key", entry.getKey());
        fields.put("value", entry.getValue());
        return of(type.children().getFirst(), fields);
    }

    private Object present() {
        if (value == null) {
            throw new ComputeException("the value is null; test it with isNull(), or read it with value()");
        }
        return value;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Scalar that && dtype.equals(that.dtype) && Objects.equals(value, that.value);
    }

    @Override
    public int hashCode() {
        return 31 * dtype.hashCode() + Objects.hashCode(value);
    }

    @Override
    public String toString() {
        return switch (value) {
            case null -> "null";
            case BigDecimal decimal -> decimal.toPlainString();
            case Double number -> Quoting.number(number);
            case Float number -> Quoting.number(number);
            case LocalTime time -> DateTimeFormatter.ISO_LOCAL_TIME.format(time);
            case LocalDateTime time -> DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time);
            default -> value.toString();
        };
    }
}
