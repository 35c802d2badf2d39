package io.broadhead.io.parquet.schema;

import static java.util.Objects.requireNonNull;

import io.broadhead.engine.column.Layout;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Refined;
import io.broadhead.expr.TimeUnit;
import io.broadhead.io.bytes.Unreadable;
import io.broadhead.io.rows.FileSchemas;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/// Gives the type of a leaf, from its logical type or else from the converted type that older writers use.
final class LeafTypes {
    static final DataType UUID = DataType.extension("arrow.uuid", "", DataType.fixedBinary(16));
    static final DataType JSON = DataType.extension("arrow.json", "", DataType.STRING);
    static final int INTERVAL_BYTES = 12;

    private static final String UTC = "UTC";

    private LeafTypes() {}

    static DataType of(SchemaNode leaf, TimeUnit int96) {
        SchemaElement element = leaf.element();
        Unreadable.check(
                element.type != Type.FIXED_LEN_BYTE_ARRAY || element.type_length > 0, "a fixed length is not positive");
        // Some writers mark an interval as of an unknown logical type, which otherwise means null.
        boolean logical = element.logicalType != null
                && element.logicalType.isSet()
                && element.converted_type != ConvertedType.INTERVAL;
        DataType annotated = logical ? logical(leaf) : converted(element);
        if (annotated == null) {
            return physical(element, int96);
        }
        if (!suits(element, annotated)) {
            throw leaf.refusal(annotated + " stored as " + element.type);
        }
        return annotated;
    }

    private static DataType physical(SchemaElement element, TimeUnit int96) {
        return switch (element.type) {
            case BOOLEAN -> DataType.BOOLEAN;
            case INT32 -> DataType.INT32;
            case INT64 -> DataType.INT64;
            case INT96 -> DataType.timestamp(int96);
            case FLOAT -> DataType.FLOAT32;
            case DOUBLE -> DataType.FLOAT64;
            case BYTE_ARRAY -> DataType.BINARY;
            case FIXED_LEN_BYTE_ARRAY -> DataType.fixedBinary(element.type_length);
        };
    }

    /// Null where the annotation adds nothing that our types can say.
    private static @Nullable DataType logical(SchemaNode leaf) {
        LogicalType type = requireNonNull(leaf.element().logicalType);
        return switch (type.getSetField()) {
            case STRING, ENUM -> DataType.STRING;
            case JSON -> JSON;
            case UUID -> UUID;
            case FLOAT16 -> DataType.FLOAT16;
            case UNKNOWN -> DataType.NULL;
            case DATE -> DataType.DATE;
            case DECIMAL -> decimal(type.getDECIMAL().precision, type.getDECIMAL().scale);
            case INTEGER -> FileSchemas.integer(type.getINTEGER().bitWidth, type.getINTEGER().isSigned);
            case TIME -> DataType.time(unit(leaf, type.getTIME().unit));
            case TIMESTAMP ->
                new DataType.Timestamp(
                        unit(leaf, type.getTIMESTAMP().unit), type.getTIMESTAMP().isAdjustedToUTC ? UTC : null);
            default -> null;
        };
    }

    private static TimeUnit unit(SchemaNode leaf, org.apache.parquet.format.TimeUnit unit) {
        return switch (unit.getSetField()) {
            case MILLIS -> TimeUnit.MILLISECOND;
            case MICROS -> TimeUnit.MICROSECOND;
            case NANOS -> TimeUnit.NANOSECOND;
            case null -> throw leaf.refusal("time of an unknown unit");
        };
    }

    private static @Nullable DataType converted(SchemaElement element) {
        return switch (element.converted_type) {
            case UTF8, ENUM -> DataType.STRING;
            case JSON -> JSON;
            case DATE -> DataType.DATE;
            case DECIMAL -> decimal(element.precision, element.scale);
            case TIME_MILLIS -> DataType.time(TimeUnit.MILLISECOND);
            case TIME_MICROS -> DataType.time(TimeUnit.MICROSECOND);
            case TIMESTAMP_MILLIS -> DataType.timestamp(TimeUnit.MILLISECOND, UTC);
            case TIMESTAMP_MICROS -> DataType.timestamp(TimeUnit.MICROSECOND, UTC);
            case INTERVAL -> DataType.INTERVAL;
            case INT_8 -> DataType.INT8;
            case INT_16 -> DataType.INT16;
            case INT_32 -> DataType.INT32;
            case INT_64 -> DataType.INT64;
            case UINT_8 -> DataType.UINT8;
            case UINT_16 -> DataType.UINT16;
            case UINT_32 -> DataType.UINT32;
            case UINT_64 -> DataType.UINT64;
            case null, default -> null;
        };
    }

    private static DataType decimal(int precision, int scale) {
        return precision > DataType.Decimal.MAX_PRECISION
                ? DataType.decimal256(precision, scale)
                : DataType.decimal(precision, scale);
    }

    /// Whether the physical type can carry an annotation.
    private static boolean suits(SchemaElement element, DataType type) {
        Type physical = element.type;
        int length = physical == Type.FIXED_LEN_BYTE_ARRAY ? element.type_length : 0;
        boolean bytes = length > 0 || physical == Type.BYTE_ARRAY;
        return switch (Refined.core(type)) {
            case DataType.Nothing _ -> true;
            case DataType.Text _ -> physical == Type.BYTE_ARRAY;
            case DataType.Decimal256 _ -> bytes;
            case DataType.Decimal decimal ->
                bytes || (!decimal.wide() && (physical == Type.INT32 || physical == Type.INT64));
            case DataType.TimeOfDay(TimeUnit unit) ->
                physical == (unit == TimeUnit.MILLISECOND ? Type.INT32 : Type.INT64);
            case DataType.MonthDayNano _ -> length == INTERVAL_BYTES;
            case Refined.FixedBinary(int width) -> length == width;
            case Refined.Named.FLOAT16 -> length == Short.BYTES;
            default -> physical == (Layout.of(type).inInts() ? Type.INT32 : Type.INT64);
        };
    }
}
