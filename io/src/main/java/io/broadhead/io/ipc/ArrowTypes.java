package io.broadhead.io.ipc;

import com.google.flatbuffers.FlatBufferBuilder;
import io.broadhead.expr.DataType;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.Schema;
import io.broadhead.expr.TimeUnit;
import io.broadhead.expr.grammar.Quoting;
import io.broadhead.io.bytes.Unreadable;
import io.broadhead.io.rows.FileSchemas;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntFunction;
import org.apache.arrow.flatbuf.Bool;
import org.apache.arrow.flatbuf.Date;
import org.apache.arrow.flatbuf.DateUnit;
import org.apache.arrow.flatbuf.Decimal;
import org.apache.arrow.flatbuf.DictionaryEncoding;
import org.apache.arrow.flatbuf.Endianness;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.FloatingPoint;
import org.apache.arrow.flatbuf.Int;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.Precision;
import org.apache.arrow.flatbuf.Struct_;
import org.apache.arrow.flatbuf.Timestamp;
import org.apache.arrow.flatbuf.Type;
import org.apache.arrow.flatbuf.Utf8;

/// Translates between Arrow's schemas and ours.
final class ArrowTypes {
    /// In the order of Arrow's numbers for them.
    private static final List<TimeUnit> UNITS =
            List.of(TimeUnit.SECOND, TimeUnit.MILLISECOND, TimeUnit.MICROSECOND, TimeUnit.NANOSECOND);

    /// Fields can share their children, so that a few bytes could declare more of them than memory holds.
    private static final int MOST_FIELDS = 1 << 20;

    private int fieldCount;

    private ArrowTypes() {}

    static List<ArrowField> read(org.apache.arrow.flatbuf.Schema schema) {
        if (schema.endianness() != Endianness.Little) {
            throw Unreadable.unsupported("big-endian byte order");
        }
        return new ArrowTypes().readAll(schema.fieldsLength(), schema::fields, "", 0);
    }

    static ArrowField read(Field field) {
        return new ArrowTypes().read(field, "", 0);
    }

    /// `column` is the name of the column that holds the field, if it lies `depth` levels within one.
    private ArrowField read(Field field, String column, int depth) {
        String name = Objects.requireNonNullElse(field.name(), "");
        if (++fieldCount > MOST_FIELDS) {
            throw Unreadable.unsupported("more than " + MOST_FIELDS + " fields");
        }
        ArrowField values = readValues(field, depth == 0 ? name : column, depth).named(name);
        DictionaryEncoding encoding = field.dictionary();
        if (encoding == null) {
            return values;
        }
        if (values.type() instanceof DataType.Nested) {
            throw Unreadable.unsupportedType(depth == 0 ? name : column, "Dictionary of " + values.type());
        }
        DataType indexType = encoding.indexType() == null ? DataType.INT32 : integer(encoding.indexType());
        return new ArrowField(
                values.name(),
                DataType.dictionary(values.type()),
                values.storage(),
                new ArrowField.Indices(encoding.id(), indexType));
    }

    private ArrowField readValues(Field field, String name, int depth) {
        return switch (field.typeType()) {
            case Type.Bool -> fixed(name, DataType.BOOLEAN);
            case Type.Int -> fixed(name, integer((Int) field.type(new Int())));
            case Type.FloatingPoint ->
                switch (((FloatingPoint) field.type(new FloatingPoint())).precision()) {
                    case Precision.SINGLE -> fixed(name, DataType.FLOAT32);
                    case Precision.DOUBLE -> fixed(name, DataType.FLOAT64);
                    default -> throw Unreadable.unsupportedType(name, "Float16");
                };
            case Type.Decimal -> decimal(name, (Decimal) field.type(new Decimal()));
            case Type.Date ->
                ((Date) field.type(new Date())).unit() == DateUnit.DAY
                        ? fixed(name, DataType.DATE)
                        : new ArrowField(name, DataType.DATE, new ArrowField.Fixed(DataType.INT64), null);
            case Type.Timestamp -> fixed(name, timestamp(name, (Timestamp) field.type(new Timestamp())));
            case Type.Utf8 -> new ArrowField(name, DataType.STRING, new ArrowField.Offsets(Integer.BYTES), null);
            case Type.LargeUtf8 -> new ArrowField(name, DataType.STRING, new ArrowField.Offsets(Long.BYTES), null);
            case Type.Utf8View -> new ArrowField(name, DataType.STRING, new ArrowField.Views(), null);
            case Type.List -> list(name, Integer.BYTES, false, children(field, name, depth));
            case Type.LargeList -> list(name, Long.BYTES, false, children(field, name, depth));
            case Type.ListView -> list(name, Integer.BYTES, true, children(field, name, depth));
            case Type.LargeListView -> list(name, Long.BYTES, true, children(field, name, depth));
            case Type.Struct_ -> {
                List<ArrowField> fields = children(field, name, depth);
                yield new ArrowField(
                        name, DataType.struct(ArrowField.schemaOf(fields)), new ArrowField.Structs(fields), null);
            }
            default -> {
                int number = Byte.toUnsignedInt(field.typeType());
                throw Unreadable.unsupportedType(
                        name, number < Type.names.length ? Type.name(number).replace("_", "") : "number " + number);
            }
        };
    }

    private List<ArrowField> children(Field field, String column, int depth) {
        if (depth == DataType.Nested.MAX_DEPTH) {
            throw Unreadable.unsupported(
                    "lists or structs more than " + depth + " deep, in its column " + Quoting.quote(column));
        }
        return readAll(field.childrenLength(), field::children, column, depth + 1);
    }

    /// The count is the file's word, so nothing is sized by it.
    private List<ArrowField> readAll(int count, IntFunction<Field> fields, String column, int depth) {
        List<ArrowField> all = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            all.add(read(fields.apply(i), column, depth));
        }
        return List.copyOf(all);
    }

    private static ArrowField list(String name, int width, boolean views, List<ArrowField> children) {
        Unreadable.check(children.size() == 1, "a list has other than one child");
        return new ArrowField(
                name,
                DataType.list(children.getFirst().type()),
                new ArrowField.Lists(width, views, children.getFirst()),
                null);
    }

    private static ArrowField fixed(String name, DataType type) {
        return new ArrowField(name, type, new ArrowField.Fixed(type), null);
    }

    private static DataType integer(Int type) {
        return FileSchemas.integer(type.bitWidth(), type.isSigned());
    }

    private static ArrowField decimal(String name, Decimal type) {
        DataType stored = switch (type.bitWidth()) {
            case 32 -> DataType.INT32;
            case 64 -> DataType.INT64;
            case 128 -> DataType.decimal(DataType.Decimal.MAX_PRECISION, 0);
            default -> throw Unreadable.unsupportedType(name, "Decimal" + type.bitWidth());
        };
        return new ArrowField(
                name, FileSchemas.decimal(name, type.precision(), type.scale()), new ArrowField.Fixed(stored), null);
    }

    private static DataType timestamp(String name, Timestamp type) {
        String zone = type.timezone();
        try {
            return new DataType.Timestamp(UNITS.get(type.unit()), zone == null || zone.isEmpty() ? null : zone);
        } catch (InvalidQueryException _) {
            throw new Unreadable(
                    "its column " + Quoting.quote(name) + " has the unknown time zone " + Quoting.quote("" + zone));
        }
    }

    /// Adds a schema to a flatbuffer. Dictionaries have 32-bit indices, and are numbered in the order of their fields.
    static int write(FlatBufferBuilder builder, Schema schema) {
        int[] fields = writeFields(builder, schema, new AtomicLong());
        int vector = org.apache.arrow.flatbuf.Schema.createFieldsVector(builder, fields);
        return org.apache.arrow.flatbuf.Schema.createSchema(builder, Endianness.Little, vector, 0, 0);
    }

    private static int[] writeFields(FlatBufferBuilder builder, Schema fields, AtomicLong ids) {
        return fields.names().stream()
                .mapToInt(name -> writeField(builder, name, fields.dtype(name), ids))
                .toArray();
    }

    private static int writeField(FlatBufferBuilder builder, String name, DataType type, AtomicLong ids) {
        int encoding = type instanceof DataType.Dictionary
                ? DictionaryEncoding.createDictionaryEncoding(
                        builder, ids.getAndIncrement(), Int.createInt(builder, 32, true), false, (short) 0)
                : 0;
        Written written = writeType(builder, type);
        int children = Field.createChildrenVector(
                builder,
                switch (type) {
                    case DataType.ListOf(DataType element) -> new int[] {writeField(builder, "item", element, ids)};
                    case DataType.StructOf(Schema fields) -> writeFields(builder, fields, ids);
                    default -> new int[0];
                });
        return Field.createField(
                builder, builder.createString(name), true, written.tag, written.offset, encoding, children, 0);
    }

    private record Written(byte tag, int offset) {}

    private static Written writeType(FlatBufferBuilder builder, DataType type) {
        return switch (type) {
            case DataType.Bool _ -> {
                Bool.startBool(builder);
                yield new Written(Type.Bool, Bool.endBool(builder));
            }
            case DataType.Text _ -> {
                Utf8.startUtf8(builder);
                yield new Written(Type.Utf8, Utf8.endUtf8(builder));
            }
            case DataType.Int(int bits, boolean signed) -> new Written(Type.Int, Int.createInt(builder, bits, signed));
            case DataType.Floating(int bits) ->
                new Written(
                        Type.FloatingPoint,
                        FloatingPoint.createFloatingPoint(builder, bits == 32 ? Precision.SINGLE : Precision.DOUBLE));
            case DataType.Decimal(int precision, int scale) ->
                new Written(Type.Decimal, Decimal.createDecimal(builder, precision, scale, 128));
            case DataType.Days _ -> new Written(Type.Date, Date.createDate(builder, DateUnit.DAY));
            case DataType.Timestamp(TimeUnit unit, String zone) ->
                new Written(
                        Type.Timestamp,
                        Timestamp.createTimestamp(
                                builder, (short) UNITS.indexOf(unit), zone == null ? 0 : builder.createString(zone)));
            case DataType.Dictionary(DataType values) -> writeType(builder, values);
            case DataType.ListOf _ -> {
                org.apache.arrow.flatbuf.List.startList(builder);
                yield new Written(Type.List, org.apache.arrow.flatbuf.List.endList(builder));
            }
            case DataType.StructOf _ -> {
                Struct_.startStruct_(builder);
                yield new Written(Type.Struct_, Struct_.endStruct_(builder));
            }
        };
    }

    /// The first message of a stream.
    static byte[] schemaMessage(Schema schema) {
        FlatBufferBuilder builder = new FlatBufferBuilder();
        return Framing.frame(builder, MessageHeader.Schema, write(builder, schema), 0);
    }
}
