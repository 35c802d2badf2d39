package io.broadhead.io.ipc;

import io.broadhead.expr.DataType;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.TimeUnit;
import io.broadhead.expr.grammar.Quoting;
import io.broadhead.io.bytes.Unreadable;
import io.broadhead.io.rows.FileSchemas;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.arrow.flatbuf.Date;
import org.apache.arrow.flatbuf.DateUnit;
import org.apache.arrow.flatbuf.Decimal;
import org.apache.arrow.flatbuf.DictionaryEncoding;
import org.apache.arrow.flatbuf.Duration;
import org.apache.arrow.flatbuf.Endianness;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.FixedSizeBinary;
import org.apache.arrow.flatbuf.FixedSizeList;
import org.apache.arrow.flatbuf.FloatingPoint;
import org.apache.arrow.flatbuf.Int;
import org.apache.arrow.flatbuf.Interval;
import org.apache.arrow.flatbuf.Time;
import org.apache.arrow.flatbuf.Timestamp;
import org.apache.arrow.flatbuf.Type;
import org.apache.arrow.flatbuf.Union;
import org.apache.arrow.flatbuf.UnionMode;

/// Translates Arrow's schemas into ours.
final class SchemaReader {
    /// In the order of Arrow's numbers for them.
    static final List<TimeUnit> UNITS =
            List.of(TimeUnit.SECOND, TimeUnit.MILLISECOND, TimeUnit.MICROSECOND, TimeUnit.NANOSECOND);

    static final List<DataType> FLOATS = List.of(DataType.FLOAT16, DataType.FLOAT32, DataType.FLOAT64);
    static final List<DataType> INTERVALS =
            List.of(DataType.INTERVAL_MONTHS, DataType.INTERVAL_DAY_TIME, DataType.INTERVAL);

    /// Fields can share their children, so that a few bytes could declare more of them than memory holds.
    private static final int MOST_FIELDS = 1 << 20;

    /// Runs may stand between each nested type and the next.
    private static final int MOST_DEPTH = 2 * DataType.Nested.MAX_DEPTH + 1;

    private int fieldCount;
    private String column = "";

    private SchemaReader() {}

    static List<ArrowField> read(org.apache.arrow.flatbuf.Schema schema) {
        if (schema.endianness() != Endianness.Little) {
            throw Unreadable.unsupported("big-endian byte order");
        }
        return new SchemaReader().readAll(schema.fieldsLength(), schema::fields, 0);
    }

    static ArrowField read(Field field) {
        return new SchemaReader().read(field, 0);
    }

    /// The count is the file's word, so nothing is sized by it.
    private List<ArrowField> readAll(int count, IntFunction<Field> fields, int depth) {
        List<ArrowField> all = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            all.add(read(fields.apply(i), depth));
        }
        return List.copyOf(all);
    }

    private ArrowField read(Field field, int depth) {
        String name = Objects.requireNonNullElse(field.name(), "");
        column = depth == 0 ? name : column;
        if (++fieldCount > MOST_FIELDS) {
            throw Unreadable.unsupported("more than " + MOST_FIELDS + " fields");
        }
        if (depth > MOST_DEPTH) {
            throw FileSchemas.tooDeep(column);
        }
        List<ArrowField> children = readAll(field.childrenLength(), field::children, depth + 1);
        try {
            DataType type = typeOf(field, children);
            Unreadable.check(
                    Storage.children(type).size() == children.size(), "a field has the wrong number of children");
            DictionaryEncoding encoding = field.dictionary();
            if (encoding == null) {
                return new ArrowField(name, FieldMetadata.read(field, type), Storage.of(type), children, null);
            }
            DataType indices = encoding.indexType() == null ? DataType.INT32 : integer(encoding.indexType());
            return new ArrowField(
                    name,
                    FieldMetadata.read(
                            field,
                            type.decoded() instanceof DataType.Nested ? type : DataType.dictionary(type, indices)),
                    new Storage.Coded((DataType.Int) indices, type),
                    List.of(),
                    new ArrowField.Dictionary(
                            encoding.id(), new ArrowField(name, type, Storage.of(type), children, null)));
        } catch (InvalidQueryException e) {
            throw FileSchemas.refusedType(column, e);
        }
    }

    private DataType typeOf(Field field, List<ArrowField> children) {
        return switch (field.typeType()) {
            case Type.Null -> DataType.NULL;
            case Type.Bool -> DataType.BOOLEAN;
            case Type.Int -> integer((Int) field.type(new Int()));
            case Type.FloatingPoint -> FLOATS.get(((FloatingPoint) field.type(new FloatingPoint())).precision());
            case Type.Decimal -> decimal((Decimal) field.type(new Decimal()));
            case Type.Date -> ((Date) field.type(new Date())).unit() == DateUnit.DAY ? DataType.DATE : DataType.DATE64;
            case Type.Time -> time((Time) field.type(new Time()));
            case Type.Timestamp -> timestamp((Timestamp) field.type(new Timestamp()));
            case Type.Duration -> DataType.duration(UNITS.get(((Duration) field.type(new Duration())).unit()));
            case Type.Interval -> INTERVALS.get(((Interval) field.type(new Interval())).unit());
            case Type.Utf8 -> DataType.STRING;
            case Type.LargeUtf8 -> DataType.LARGE_STRING;
            case Type.Utf8View -> DataType.STRING_VIEW;
            case Type.Binary -> DataType.BINARY;
            case Type.LargeBinary -> DataType.LARGE_BINARY;
            case Type.BinaryView -> DataType.BINARY_VIEW;
            case Type.FixedSizeBinary ->
                DataType.fixedBinary(((FixedSizeBinary) field.type(new FixedSizeBinary())).byteWidth());
            case Type.List -> DataType.list(child(children, 0));
            case Type.LargeList -> DataType.largeList(child(children, 0));
            case Type.ListView -> DataType.listView(child(children, 0));
            case Type.LargeListView -> DataType.largeListView(child(children, 0));
            case Type.FixedSizeList ->
                DataType.fixedList(child(children, 0), ((FixedSizeList) field.type(new FixedSizeList())).listSize());
            case Type.Struct_ -> DataType.struct(ArrowField.schemaOf(children));
            case Type.Map -> map(child(children, 0));
            case Type.Union -> union((Union) field.type(new Union()), children);
            case Type.RunEndEncoded -> DataType.runEnds(child(children, 1), child(children, 0));
            default -> throw Unreadable.unsupportedType(column, "number " + Byte.toUnsignedInt(field.typeType()));
        };
    }

    private static DataType child(List<ArrowField> children, int index) {
        Unreadable.check(index < children.size(), "a field lacks a child");
        return children.get(index).type();
    }

    private static DataType integer(Int type) {
        return FileSchemas.integer(type.bitWidth(), type.isSigned());
    }

    private static DataType decimal(Decimal type) {
        return switch (type.bitWidth()) {
            case 32 -> DataType.decimal32(type.precision(), type.scale());
            case 64 -> DataType.decimal64(type.precision(), type.scale());
            case 128 -> DataType.decimal(type.precision(), type.scale());
            case 256 -> DataType.decimal256(type.precision(), type.scale());
            default -> throw Unreadable.damaged("a decimal has an impossible width");
        };
    }

    private static DataType time(Time type) {
        TimeUnit unit = UNITS.get(type.unit());
        Unreadable.check(type.bitWidth() == (unit.digits() > 3 ? 64 : 32), "a time has the wrong width for its unit");
        return DataType.time(unit);
    }

    private DataType timestamp(Timestamp type) {
        String zone = type.timezone();
        try {
            return new DataType.Timestamp(UNITS.get(type.unit()), zone == null || zone.isEmpty() ? null : zone);
        } catch (InvalidQueryException _) {
            throw new Unreadable(
                    "its column " + Quoting.quote(column) + " has the unknown time zone " + Quoting.quote("" + zone));
        }
    }

    private static DataType map(DataType entry) {
        if (entry instanceof DataType.StructOf struct && struct.children().size() == 2) {
            return DataType.map(struct.children().getFirst(), struct.children().getLast());
        }
        throw Unreadable.damaged("a map's entries are not pairs");
    }

    private static DataType union(Union type, List<ArrowField> variants) {
        boolean numbered = type.typeIdsLength() > 0;
        Unreadable.check(!numbered || type.typeIdsLength() == variants.size(), "a union has other codes than variants");
        List<Integer> codes = IntStream.range(0, variants.size())
                .mapToObj(i -> numbered ? type.typeIds(i) : i)
                .toList();
        return new DataType.UnionOf(ArrowField.schemaOf(variants), codes, type.mode() == UnionMode.Dense);
    }
}
