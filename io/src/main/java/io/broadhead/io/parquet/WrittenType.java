package io.broadhead.io.parquet;

import io.broadhead.engine.column.Vec;
import io.broadhead.expr.ComputeException;
import io.broadhead.expr.DataType;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.Refined;
import io.broadhead.expr.TimeUnit;
import io.broadhead.expr.grammar.Quoting;
import io.broadhead.io.parquet.encoding.StoredType;
import io.broadhead.io.parquet.schema.SchemaElements;
import org.apache.parquet.format.SchemaElement;

/// How the writer declares and stores a column.
record WrittenType(SchemaElement element, StoredType stored) {
    static WrittenType of(String name, DataType type) {
        DataType values = type.decoded();
        boolean encodable = switch (values) {
            case DataType.Bool _,
                    DataType.Floating _,
                    DataType.Int _,
                    DataType.Text _,
                    DataType.Days _,
                    DataType.Decimal _,
                    DataType.Timestamp _ -> !(type instanceof Refined.Extension);
            default -> false;
        };
        if (!encodable) {
            throw new InvalidQueryException("the column " + Quoting.quote(name) + " has the type " + type
                    + ", which is not written to Parquet yet; write Arrow IPC, or cast, explode or unnest it");
        }
        SchemaElement element = SchemaElements.of(name, values).getFirst();
        return new WrittenType(element, StoredType.of(values, element));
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
