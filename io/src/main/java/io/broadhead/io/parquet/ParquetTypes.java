package io.broadhead.io.parquet;

import io.broadhead.engine.column.Layout;
import io.broadhead.expr.DataType;
import io.broadhead.expr.TimeUnit;
import io.broadhead.io.bytes.Unreadable;
import io.broadhead.io.rows.FileSchemas;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimestampType;

/// Gives the type of a schema element, from its logical type or else from the converted type that older
/// writers use.
final class ParquetTypes {
    private static final String UTC = "UTC";

    private ParquetTypes() {}

    static DataType read(SchemaElement element) {
        if (element.num_children > 0 || !element.isSetType()) {
            throw Unreadable.unsupportedType(element.name, nestedKind(element));
        }
        if (element.repetition_type == FieldRepetitionType.REPEATED) {
            throw Unreadable.unsupportedType(element.name, "LIST");
        }
        Unreadable.check(element.isSetRepetition_type(), "a column is neither required nor optional");
        if (element.logicalType == null || !element.logicalType.isSet()) {
            return element.isSetConverted_type() ? suited(element, converted(element)) : physical(element);
        }
        return suited(element, logical(element, element.logicalType));
    }

    private static String nestedKind(SchemaElement element) {
        if (element.logicalType != null && element.logicalType.isSet()) {
            return element.logicalType.getSetField().getFieldName();
        }
        return element.isSetConverted_type() ? element.converted_type.name() : "STRUCT";
    }

    private static DataType physical(SchemaElement element) {
        return switch (element.type) {
            case BOOLEAN -> DataType.BOOLEAN;
            case INT32 -> DataType.INT32;
            case INT64 -> DataType.INT64;
            case INT96 -> DataType.timestamp(TimeUnit.MICROSECOND);
            case FLOAT -> DataType.FLOAT32;
            case DOUBLE -> DataType.FLOAT64;
            case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY ->
                throw Unreadable.unsupportedType(element.name, "binary (" + element.type + ")");
        };
    }

    private static DataType logical(SchemaElement element, LogicalType type) {
        return switch (type.getSetField()) {
            case STRING, ENUM, JSON -> DataType.STRING;
            case DATE -> DataType.DATE;
            case DECIMAL -> FileSchemas.decimal(element.name, type.getDECIMAL().precision, type.getDECIMAL().scale);
            case INTEGER -> FileSchemas.integer(type.getINTEGER().bitWidth, type.getINTEGER().isSigned);
            case TIMESTAMP -> {
                TimestampType timestamp = type.getTIMESTAMP();
                TimeUnit unit = switch (timestamp.unit.getSetField()) {
                    case MILLIS -> TimeUnit.MILLISECOND;
                    case MICROS -> TimeUnit.MICROSECOND;
                    case NANOS -> TimeUnit.NANOSECOND;
                    case null -> throw Unreadable.unsupportedType(element.name, "TIMESTAMP of an unknown unit");
                };
                yield new DataType.Timestamp(unit, timestamp.isAdjustedToUTC ? UTC : null);
            }
            case UNKNOWN -> throw Unreadable.unsupportedType(element.name, "NULL");
            default ->
                throw Unreadable.unsupportedType(
                        element.name, type.getSetField().getFieldName());
        };
    }

    private static DataType converted(SchemaElement element) {
        return switch (element.converted_type) {
            case UTF8, ENUM, JSON -> DataType.STRING;
            case DATE -> DataType.DATE;
            case DECIMAL -> FileSchemas.decimal(element.name, element.precision, element.scale);
            case TIMESTAMP_MILLIS -> DataType.timestamp(TimeUnit.MILLISECOND, UTC);
            case TIMESTAMP_MICROS -> DataType.timestamp(TimeUnit.MICROSECOND, UTC);
            case INT_8 -> DataType.INT8;
            case INT_16 -> DataType.INT16;
            case INT_32 -> DataType.INT32;
            case INT_64 -> DataType.INT64;
            case UINT_8 -> DataType.UINT8;
            case UINT_16 -> DataType.UINT16;
            case UINT_32 -> DataType.UINT32;
            case UINT_64 -> DataType.UINT64;
            default -> throw Unreadable.unsupportedType(element.name, element.converted_type.name());
        };
    }

    /// Checks that an annotation is one that the physical type can carry.
    private static DataType suited(SchemaElement element, DataType type) {
        boolean suits = switch (element.type) {
            case INT32 -> Layout.of(type).inInts() || (type instanceof DataType.Decimal decimal && !decimal.wide());
            case INT64 -> Layout.of(type) == Layout.LONG;
            case BYTE_ARRAY -> type instanceof DataType.Text || type instanceof DataType.Decimal;
            case FIXED_LEN_BYTE_ARRAY -> type instanceof DataType.Decimal && element.type_length > 0;
            case BOOLEAN, INT96, FLOAT, DOUBLE -> false;
        };
        if (!suits) {
            throw Unreadable.unsupportedType(element.name, type + " stored as " + element.type);
        }
        return type;
    }
}
