package io.broadhead.property.run;

import io.broadhead.DataFrame;
import io.broadhead.Series;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.Schema;
import io.broadhead.expr.TimeUnit;
import io.broadhead.expr.scalar.Words;
import io.broadhead.property.generate.Rows;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// What came of a query.
public sealed interface Outcome {
    /// Rows, copied to the heap.
    record Done(Schema schema, List<List<@Nullable Object>> columns) implements Outcome {
        public static Done of(DataFrame frame) {
            return new Done(
                    frame.schema(), frame.columns().stream().map(Done::values).toList());
        }

        /// What a frame of these rows must hold.
        public static Done of(Rows rows) {
            return new Done(
                    rows.schema(),
                    rows.columns().stream()
                            .map(column -> column.stream().map(Done::value).toList())
                            .toList());
        }

        /// Seconds can lie beyond the years of java.time, so they are compared as counts.
        private static boolean isSeconds(DataType type) {
            return type.decoded() instanceof DataType.Timestamp time && time.unit() == TimeUnit.SECOND;
        }

        private static List<@Nullable Object> values(Series column) {
            return (isSeconds(column.dtype()) ? column.cast(DataType.INT64) : column).toList();
        }

        private static @Nullable Object value(Scalar scalar) {
            Object value = scalar.value();
            return value != null && isSeconds(scalar.dtype()) ? (Object) Words.low(scalar.dtype(), value) : value;
        }

        public List<@Nullable Object> column(String name) {
            return columns.get(schema.indexOf(name));
        }

        public int rows() {
            return columns.getFirst().size();
        }

        /// The same values, with no column's type a dictionary.
        public Done decoded() {
            return new Done(
                    Schema.of(
                            schema.names(),
                            schema.dtypes().stream().map(DataType::decoded).toList()),
                    columns);
        }

        @Override
        public String toString() {
            return rows() + " rows of " + schema;
        }
    }

    /// A value could not be computed.
    ///
    /// @param rows every row of its input on which the step fails; only the oracle says
    record Failed(String message, List<Integer> rows) implements Outcome {}

    /// The plan does not type-check.
    record Refused(String message) implements Outcome {}
}
