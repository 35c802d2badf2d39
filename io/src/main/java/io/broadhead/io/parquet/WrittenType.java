package io.broadhead.io.parquet;

import io.broadhead.engine.column.Vec;
import io.broadhead.expr.ComputeException;
import io.broadhead.expr.DataType;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.Refined;
import io.broadhead.expr.TimeUnit;
import io.broadhead.expr.grammar.Quoting;
import io.broadhead.io.parquet.encoding.StoredType;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DateType;
import org.apache.parquet.format.DecimalType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.IntType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MicroSeconds;
import org.apache.parquet.format.MilliSeconds;
import org.apache.parquet.format.NanoSeconds;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.StringType;
import org.apache.parquet.format.TimestampType;
import org.apache.parquet.format.Type;

/// How the writer declares and stores a column. Each has its logical type and, for older readers, its
/// converted one.
record WrittenType(SchemaElement element, StoredType stored) {
    private static final int MOST_INT32_DIGITS = 9;
    private static final int WIDE_BYTES = 16;

    static WrittenType of(String name, DataType type) {
        SchemaElement element =
                describe(new SchemaElement(name).setRepetition_type(FieldRepetitionType.OPTIONAL), type);
        return new WrittenType(element, new StoredType(type.decoded(), element.type, element.type_length));
    }

    private static SchemaElement describe(SchemaElement element, DataType type) {
        return switch (type) {
            case DataType.Bool _ -> element.setType(Type.BOOLEAN);
            case DataType.Floating(int bits) -> element.setType(bits == 32 ? Type.FLOAT : Type.DOUBLE);
            case DataType.Int(int bits, boolean signed) ->
                element.setType(bits == 64 ? Type.INT64 : Type.INT32)
                        .setLogicalType(LogicalType.INTEGER(new IntType((byte) bits, signed)))
                        .setConverted_type(ConvertedType.valueOf((signed ? "INT_" : "UINT_") + bits));
            case DataType.Text _ ->
                element.setType(Type.BYTE_ARRAY)
                        .setLogicalType(LogicalType.STRING(new StringType()))
                        .setConverted_type(ConvertedType.UTF8);
            case DataType.Days _ ->
                element.setType(Type.INT32)
                        .setLogicalType(LogicalType.DATE(new DateType()))
                        .setConverted_type(ConvertedType.DATE);
            case DataType.Decimal decimal -> describe(element, decimal);
            case DataType.Timestamp timestamp -> describe(element, timestamp);
            case Refined refined
            when !(refined instanceof Refined.Extension) && !(refined.decoded() instanceof DataType.Nested) ->
                describe(element, refined.base());
            default ->
                throw new InvalidQueryException("the column " + Quoting.quote(element.name) + " has the type " + type
                        + ", which is not written to Parquet yet; write Arrow IPC, or cast, explode or unnest it");
        };
    }

    private static SchemaElement describe(SchemaElement element, DataType.Decimal type) {
        if (type.wide()) {
            element.setType(Type.FIXED_LEN_BYTE_ARRAY).setType_length(WIDE_BYTES);
        } else {
            element.setType(type.precision() <= MOST_INT32_DIGITS ? Type.INT32 : Type.INT64);
        }
        return element.setLogicalType(LogicalType.DECIMAL(new DecimalType(type.scale(), type.precision())))
                .setConverted_type(ConvertedType.DECIMAL)
                .setPrecision(type.precision())
                .setScale(type.scale());
    }

    private static SchemaElement describe(SchemaElement element, DataType.Timestamp type) {
        org.apache.parquet.format.TimeUnit unit = new org.apache.parquet.format.TimeUnit();
        switch (type.unit()) {
            case SECOND, MILLISECOND -> {
                unit.setMILLIS(new MilliSeconds());
                element.setConverted_type(ConvertedType.TIMESTAMP_MILLIS);
            }
            case MICROSECOND -> {
                unit.setMICROS(new MicroSeconds());
                element.setConverted_type(ConvertedType.TIMESTAMP_MICROS);
            }
            case NANOSECOND -> unit.setNANOS(new NanoSeconds());
        }
        return element.setType(Type.INT64)
                .setLogicalType(LogicalType.TIMESTAMP(new TimestampType(type.zone() != null, unit)));
    }

    /// Parquet has no timestamps in seconds, so they become milliseconds.
    void convert(Vec values, int count) {
        if (stored.type() instanceof DataType.Timestamp type && type.unit() == TimeUnit.SECOND) {
            long[] times = values.longs();
            for (int i = 0; i < count; i++) {
                if (times[i] > Long.MAX_VALUE / 1000 || times[i] < Long.MIN_VALUE / 1000) {
                    throw new ComputeException("the column " + Quoting.quote(element.name) + " holds " + times[i]
                            + " s from 1970, which is too many for Parquet's milliseconds");
                }
                times[i] *= 1000;
            }
        }
    }
}
