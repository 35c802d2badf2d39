package io.broadhead.io.parquet.schema;

import io.broadhead.expr.DataType;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.Refined;
import io.broadhead.expr.Schema;
import io.broadhead.expr.TimeUnit;
import io.broadhead.expr.grammar.Quoting;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DateType;
import org.apache.parquet.format.DecimalType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.Float16Type;
import org.apache.parquet.format.IntType;
import org.apache.parquet.format.JsonType;
import org.apache.parquet.format.ListType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MapType;
import org.apache.parquet.format.MicroSeconds;
import org.apache.parquet.format.MilliSeconds;
import org.apache.parquet.format.NanoSeconds;
import org.apache.parquet.format.NullType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.StringType;
import org.apache.parquet.format.TimeType;
import org.apache.parquet.format.TimestampType;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.UUIDType;

/// Declares our types as Parquet does. Each leaf has its logical type and, for older readers, its converted one.
/// Lists and maps have three levels, and everything but a map's key is optional.
///
/// Seconds are declared as milliseconds, and a duration as an integer. [DeclaredTypes] says what the embedded Arrow
/// schema brings back.
public final class SchemaElements {
    private static final int MOST_INT32_DIGITS = 9;

    private final String column;
    private final List<SchemaElement> elements = new ArrayList<>();

    private SchemaElements(String column) {
        this.column = column;
    }

    /// The elements of one column, depth first.
    ///
    /// @throws InvalidQueryException if Parquet has no form for a part of the type
    public static List<SchemaElement> of(String column, DataType type) {
        SchemaElements declared = new SchemaElements(column);
        declared.add(column, type, FieldRepetitionType.OPTIONAL);
        return declared.elements;
    }

    private SchemaElement start(String name, FieldRepetitionType repetition) {
        elements.add(new SchemaElement(name).setRepetition_type(repetition));
        return elements.getLast();
    }

    private void add(String name, DataType type, FieldRepetitionType repetition) {
        SchemaElement element = start(name, repetition);
        switch (type.decoded()) {
            case DataType.ListOf(DataType item) -> {
                annotate(element.setNum_children(1), LogicalType.LIST(new ListType()), ConvertedType.LIST);
                start("list", FieldRepetitionType.REPEATED).setNum_children(1);
                add("element", item, FieldRepetitionType.OPTIONAL);
            }
            case DataType.MapOf(DataType key, DataType value) -> {
                annotate(element.setNum_children(1), LogicalType.MAP(new MapType()), ConvertedType.MAP);
                start("key_value", FieldRepetitionType.REPEATED).setNum_children(2);
                add("key", key, FieldRepetitionType.REQUIRED);
                add("value", value, FieldRepetitionType.OPTIONAL);
            }
            case DataType.StructOf(Schema fields)
            when fields.size() > 0 -> {
                element.setNum_children(fields.size());
                fields.names().forEach(field -> add(field, fields.dtype(field), FieldRepetitionType.OPTIONAL));
            }
            default -> describe(element, type);
        }
    }

    private void describe(SchemaElement leaf, DataType type) {
        switch (type) {
            case DataType.Nothing _ -> leaf.setType(Type.INT32).setLogicalType(LogicalType.UNKNOWN(new NullType()));
            case DataType.Bool _ -> leaf.setType(Type.BOOLEAN);
            case DataType.Floating(int bits) -> leaf.setType(bits == 32 ? Type.FLOAT : Type.DOUBLE);
            case DataType.Int(int bits, boolean signed) ->
                annotate(
                        leaf.setType(bits == 64 ? Type.INT64 : Type.INT32),
                        LogicalType.INTEGER(new IntType((byte) bits, signed)),
                        ConvertedType.valueOf((signed ? "INT_" : "UINT_") + bits));
            case DataType.Text _, DataType.Categories _ ->
                annotate(leaf.setType(Type.BYTE_ARRAY), LogicalType.STRING(new StringType()), ConvertedType.UTF8);
            case DataType.Binary _ -> leaf.setType(Type.BYTE_ARRAY);
            case DataType.Days _ ->
                annotate(leaf.setType(Type.INT32), LogicalType.DATE(new DateType()), ConvertedType.DATE);
            case DataType.Elapsed _ -> leaf.setType(Type.INT64);
            case DataType.MonthDayNano _ ->
                fixed(leaf, LeafTypes.INTERVAL_BYTES).setConverted_type(ConvertedType.INTERVAL);
            case DataType.Decimal(int precision, int scale) -> decimal(leaf, precision, scale);
            case DataType.Decimal256(int precision, int scale) -> decimal(leaf, precision, scale);
            case DataType.TimeOfDay(TimeUnit unit) ->
                leaf.setType(unit.digits() > 3 ? Type.INT64 : Type.INT32)
                        .setLogicalType(LogicalType.TIME(new TimeType(false, stored(unit))));
            case DataType.Timestamp timestamp -> timestamp(leaf, timestamp);
            case Refined.Named.FLOAT16 ->
                fixed(leaf, Short.BYTES).setLogicalType(LogicalType.FLOAT16(new Float16Type()));
            case Refined.FixedBinary(int width) when width > 0 -> fixed(leaf, width);
            case Refined.Extension _
            when type.equals(LeafTypes.UUID) -> fixed(leaf, 16).setLogicalType(LogicalType.UUID(new UUIDType()));
            case Refined.Extension _
            when type.equals(LeafTypes.JSON) ->
                annotate(leaf.setType(Type.BYTE_ARRAY), LogicalType.JSON(new JsonType()), ConvertedType.JSON);
            case Refined refined -> describe(leaf, refined.base());
            case DataType.Nested _ ->
                throw new InvalidQueryException("the column " + Quoting.quote(column) + " holds the type " + type
                        + ", for which Parquet has no form; write Arrow IPC instead");
        }
    }

    private static void annotate(SchemaElement element, LogicalType logical, ConvertedType converted) {
        element.setLogicalType(logical).setConverted_type(converted);
    }

    private static SchemaElement fixed(SchemaElement leaf, int bytes) {
        return leaf.setType(Type.FIXED_LEN_BYTE_ARRAY).setType_length(bytes);
    }

    private static void decimal(SchemaElement leaf, int precision, int scale) {
        if (precision > DataType.Decimal.MAX_PRECISION) {
            fixed(leaf, 4 * Long.BYTES);
        } else if (new DataType.Decimal(precision, scale).wide()) {
            fixed(leaf, 2 * Long.BYTES);
        } else {
            leaf.setType(precision <= MOST_INT32_DIGITS ? Type.INT32 : Type.INT64);
        }
        annotate(
                leaf.setPrecision(precision).setScale(scale),
                LogicalType.DECIMAL(new DecimalType(scale, precision)),
                ConvertedType.DECIMAL);
    }

    private static void timestamp(SchemaElement leaf, DataType.Timestamp type) {
        org.apache.parquet.format.TimeUnit unit = stored(type.unit());
        leaf.setType(Type.INT64).setLogicalType(LogicalType.TIMESTAMP(new TimestampType(type.zone() != null, unit)));
        if (!unit.isSetNANOS()) {
            leaf.setConverted_type(
                    unit.isSetMILLIS() ? ConvertedType.TIMESTAMP_MILLIS : ConvertedType.TIMESTAMP_MICROS);
        }
    }

    private static org.apache.parquet.format.TimeUnit stored(TimeUnit unit) {
        return switch (unit) {
            case SECOND, MILLISECOND -> org.apache.parquet.format.TimeUnit.MILLIS(new MilliSeconds());
            case MICROSECOND -> org.apache.parquet.format.TimeUnit.MICROS(new MicroSeconds());
            case NANOSECOND -> org.apache.parquet.format.TimeUnit.NANOS(new NanoSeconds());
        };
    }
}
