package io.broadhead.io.ipc;

import com.google.flatbuffers.FlatBufferBuilder;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Refined;
import io.broadhead.expr.Schema;
import io.broadhead.expr.TimeUnit;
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
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.Time;
import org.apache.arrow.flatbuf.Timestamp;
import org.apache.arrow.flatbuf.Type;
import org.apache.arrow.flatbuf.Union;
import org.apache.arrow.flatbuf.UnionMode;

/// Translates our schemas into Arrow's. Dictionaries are numbered in the order of their fields.
final class SchemaWriter {
    private record Written(byte tag, int offset) {}

    private final FlatBufferBuilder builder;
    private long dictionaries;

    private SchemaWriter(FlatBufferBuilder builder) {
        this.builder = builder;
    }

    /// Adds a schema to a flatbuffer.
    static int write(FlatBufferBuilder builder, Schema schema) {
        int[] fields = new SchemaWriter(builder).fields(schema, 0, false);
        int vector = org.apache.arrow.flatbuf.Schema.createFieldsVector(builder, fields);
        return org.apache.arrow.flatbuf.Schema.createSchema(builder, Endianness.Little, vector, 0, 0);
    }

    /// The first message of a stream.
    static byte[] message(Schema schema) {
        FlatBufferBuilder builder = new FlatBufferBuilder();
        return Framing.frame(builder, MessageHeader.Schema, write(builder, schema), 0);
    }

    /// Arrow forbids nulls in run ends, in a map's entries and in their keys, each of which is a first child.
    ///
    /// @param required how many fields, from the first, are declared never null
    /// @param entries whether the field is a map's entries
    private int[] fields(Schema fields, int required, boolean entries) {
        return IntStream.range(0, fields.size())
                .map(i -> field(fields.names().get(i), fields.dtypes().get(i), i >= required, entries))
                .toArray();
    }

    private int field(String name, DataType type, boolean nullable, boolean entries) {
        int encoding = 0;
        DataType values = type;
        if (Storage.of(type) instanceof Storage.Coded(DataType.Int indices, DataType coded)) {
            boolean ordered = type.decoded() instanceof DataType.Categories;
            encoding = DictionaryEncoding.createDictionaryEncoding(
                    builder, dictionaries++, type(indices).offset, ordered, (short) 0);
            values = coded;
        }
        Written written = type(values);
        boolean firstRequired = entries || written.tag == Type.Map || written.tag == Type.RunEndEncoded;
        int children = Field.createChildrenVector(
                builder, fields(Storage.children(type), firstRequired ? 1 : 0, written.tag == Type.Map));
        int metadata = FieldMetadata.write(builder, type);
        return Field.createField(
                builder,
                builder.createString(name),
                nullable,
                written.tag,
                written.offset,
                encoding,
                children,
                metadata);
    }

    private Written type(DataType type) {
        return switch (type) {
            case DataType.Nothing _ -> bare(Type.Null);
            case DataType.Bool _ -> bare(Type.Bool);
            case DataType.Int(int bits, boolean signed) -> new Written(Type.Int, Int.createInt(builder, bits, signed));
            case DataType.Floating _ -> floating(type);
            case DataType.Decimal(int precision, int scale) -> decimal(precision, scale, 128);
            case DataType.Decimal256(int precision, int scale) -> decimal(precision, scale, 256);
            case Refined.SizedDecimal(DataType.Decimal base, int bits) -> decimal(base.precision(), base.scale(), bits);
            case DataType.Days _ -> new Written(Type.Date, Date.createDate(builder, DateUnit.DAY));
            case DataType.TimeOfDay(TimeUnit unit) ->
                new Written(Type.Time, Time.createTime(builder, number(unit), unit.digits() > 3 ? 64 : 32));
            case DataType.Timestamp(TimeUnit unit, String zone) ->
                new Written(
                        Type.Timestamp,
                        Timestamp.createTimestamp(
                                builder, number(unit), zone == null ? 0 : builder.createString(zone)));
            case DataType.Elapsed(TimeUnit unit) ->
                new Written(Type.Duration, Duration.createDuration(builder, number(unit)));
            case DataType.MonthDayNano _ -> interval(type);
            case DataType.Text _ -> bare(Type.Utf8);
            case DataType.Binary _ -> bare(Type.Binary);
            case Refined.FixedBinary(int width) ->
                new Written(Type.FixedSizeBinary, FixedSizeBinary.createFixedSizeBinary(builder, width));
            case Refined.Named named -> named(named);
            case DataType.ListOf _ -> bare(Type.List);
            case Refined.ListLayout list ->
                bare(!list.views() ? Type.LargeList : list.large() ? Type.LargeListView : Type.ListView);
            case Refined.FixedList list ->
                new Written(Type.FixedSizeList, FixedSizeList.createFixedSizeList(builder, list.size()));
            case DataType.StructOf _ -> bare(Type.Struct_);
            case DataType.MapOf _ -> bare(Type.Map);
            case DataType.UnionOf union -> {
                int codes = Union.createTypeIdsVector(
                        builder,
                        union.codes().stream().mapToInt(Integer::intValue).toArray());
                yield new Written(
                        Type.Union,
                        Union.createUnion(builder, union.dense() ? UnionMode.Dense : UnionMode.Sparse, codes));
            }
            case Refined.RunEnds _ -> bare(Type.RunEndEncoded);
            case Refined.Extension extension -> type(extension.base());
            case DataType.Dictionary _, DataType.Categories _ ->
                throw new IllegalArgumentException(type + " is declared by its values");
        };
    }

    private Written named(Refined.Named type) {
        return switch (type) {
            case FLOAT16 -> floating(type);
            case DATE64 -> new Written(Type.Date, Date.createDate(builder, DateUnit.MILLISECOND));
            case LARGE_STRING -> bare(Type.LargeUtf8);
            case STRING_VIEW -> bare(Type.Utf8View);
            case LARGE_BINARY -> bare(Type.LargeBinary);
            case BINARY_VIEW -> bare(Type.BinaryView);
            case MONTHS, DAY_TIME -> interval(type);
        };
    }

    /// A type whose table is empty.
    private Written bare(byte tag) {
        builder.startTable(0);
        return new Written(tag, builder.endTable());
    }

    private Written floating(DataType type) {
        return new Written(Type.FloatingPoint, FloatingPoint.createFloatingPoint(builder, (short)
                SchemaReader.FLOATS.indexOf(type)));
    }

    private Written interval(DataType type) {
        return new Written(
                Type.Interval, Interval.createInterval(builder, (short) SchemaReader.INTERVALS.indexOf(type)));
    }

    private Written decimal(int precision, int scale, int bits) {
        return new Written(Type.Decimal, Decimal.createDecimal(builder, precision, scale, bits));
    }

    private static short number(TimeUnit unit) {
        return (short) SchemaReader.UNITS.indexOf(unit);
    }
}
