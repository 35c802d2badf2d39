package io.broadhead.io.parquet.encoding;

import io.broadhead.expr.DataType;
import io.broadhead.expr.Refined;
import io.broadhead.io.bytes.Unreadable;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;

/// How values of one of our types lie in a page.
///
/// @param type without refinements, unless it is an interval of months alone or of days and time
/// @param length the bytes of a `FIXED_LEN_BYTE_ARRAY`
public record StoredType(DataType type, Type physical, int length) {
    public static StoredType of(DataType type, SchemaElement leaf) {
        return new StoredType(
                type.decoded() instanceof DataType.MonthDayNano ? Refined.core(type) : type.decoded(),
                leaf.type,
                leaf.type_length);
    }

    public boolean isBytes() {
        return physical == Type.BYTE_ARRAY || physical == Type.FIXED_LEN_BYTE_ARRAY;
    }

    /// The bytes of a plain value. Booleans and byte arrays have no such width.
    public int width() {
        return switch (physical) {
            case INT32, FLOAT -> 4;
            case INT64, DOUBLE -> 8;
            case INT96 -> 12;
            case FIXED_LEN_BYTE_ARRAY -> length;
            case BOOLEAN, BYTE_ARRAY -> throw Unreadable.damaged("an encoding does not suit the type " + physical);
        };
    }
}
