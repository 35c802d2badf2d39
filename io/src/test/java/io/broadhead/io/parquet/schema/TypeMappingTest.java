package io.broadhead.io.parquet.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.broadhead.expr.DataType;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.Schema;
import io.broadhead.expr.TimeUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.SchemaElement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class TypeMappingTest {
    static Stream<DataType> types() {
        return Stream.of(
                DataType.NULL,
                DataType.BOOLEAN,
                DataType.UINT16,
                DataType.INT64,
                DataType.FLOAT16,
                DataType.FLOAT64,
                DataType.STRING,
                DataType.BINARY,
                DataType.fixedBinary(5),
                DataType.DATE,
                DataType.time(TimeUnit.MILLISECOND),
                DataType.time(TimeUnit.NANOSECOND),
                DataType.timestamp(TimeUnit.MICROSECOND, "UTC"),
                DataType.INTERVAL,
                DataType.decimal(5, 2),
                DataType.decimal(20, 2),
                DataType.decimal256(60, 2),
                LeafTypes.UUID,
                LeafTypes.JSON);
    }

    private static DataType there(DataType type) {
        List<SchemaElement> elements = new ArrayList<>(SchemaElements.of("x", type));
        elements.addFirst(new SchemaElement("root").setNum_children(1));
        return new FileColumns(new FileMetaData(1, elements, 0, List.of()), TimeUnit.MICROSECOND)
                .schema()
                .dtype("x");
    }

    @ParameterizedTest
    @MethodSource("types")
    void aTypeOfParquetsOwnComesBackAloneAndNested(DataType type) {
        DataType nested = DataType.map(
                DataType.STRING,
                DataType.list(DataType.struct(Schema.of(List.of("array"), List.of(DataType.list(type))))));

        assertThat(there(type)).isEqualTo(type);
        assertThat(there(nested)).isEqualTo(nested);
    }

    static Stream<DataType> declaredTypes() {
        return Stream.of(
                DataType.duration(TimeUnit.SECOND),
                DataType.enumOf(List.of("b", "a")),
                DataType.dictionary(DataType.BINARY),
                DataType.timestamp(TimeUnit.NANOSECOND, "Asia/Tokyo"),
                DataType.decimal32(5, 1),
                DataType.INTERVAL_DAY_TIME,
                DataType.fixedList(DataType.FLOAT32, 3),
                DataType.extension("unit", "m", DataType.FLOAT64));
    }

    @ParameterizedTest
    @MethodSource("declaredTypes")
    void theArrowSchemaBringsBackTheOthersWhereTheValuesMatch(DataType type) {
        assertThat(there(type)).isNotEqualTo(type);
        assertThat(DeclaredTypes.refine(there(type), type)).isEqualTo(type);
        assertThat(DeclaredTypes.refine(DataType.BOOLEAN, type)).isEqualTo(DataType.BOOLEAN);
    }

    @Test
    void aUnionHasNoForm() {
        DataType union = DataType.denseUnion(Schema.of(List.of("a"), List.of(DataType.INT8)));

        assertThatThrownBy(() -> SchemaElements.of("x", DataType.list(union)))
                .isInstanceOf(InvalidQueryException.class)
                .hasMessageContainingAll("the column \"x\"", "dense_union");
    }
}
