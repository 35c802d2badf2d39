package io.broadhead.io.parquet;

import static io.broadhead.expr.Exprs.col;
import static io.broadhead.expr.Exprs.lit;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.source.Scan;
import io.broadhead.engine.source.Source;
import io.broadhead.expr.ColumnLiteral;
import io.broadhead.expr.Compound;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Expr;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.typed.Binder;
import io.broadhead.expr.typed.Term;
import io.broadhead.io.DataFiles;
import io.broadhead.io.Outside;
import io.broadhead.io.Tables;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.List;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Statistics;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PruningTest {
    private static final int GROUP = 1 << 17;

    @TempDir
    Path folder;

    private Path write(Table table) {
        DataFiles.write(table, folder.resolve("t.parquet"));
        return folder.resolve("t.parquet");
    }

    private Path write(Table table, Statistics statistics) throws IOException {
        Path file = write(table);
        Footers.edit(file, metadata -> Footers.firstChunk(metadata).setStatistics(statistics));
        return file;
    }

    private static List<Term> hints(Source source, Expr condition) {
        return List.of(Binder.bind(condition, new Binder.Scope() {
            @Override
            public Term column(String name) {
                return new Term.Column(name, source.schema().dtype(name));
            }

            @Override
            public Term data(ColumnLiteral column) {
                throw new UnsupportedOperationException();
            }

            @Override
            public Term aggregate(Compound.Aggregate head, List<Expr> arguments) {
                throw new UnsupportedOperationException();
            }
        }));
    }

    private static long rowsRead(Path file, Expr condition) {
        Source source = DataFiles.scan(file);
        return Tables.read(source, source.schema(), hints(source, condition)).rows();
    }

    private static byte[] bytes(double value) {
        return ByteBuffer.allocate(8)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putDouble(value)
                .array();
    }

    @Test
    void rowGroupsOutsideTheConditionAreSkippedAndStillCounted() {
        Source source = DataFiles.scan(write(Tables.of(Column.ofBoxed(DataType.INT32, 3 * GROUP, row -> row / GROUP))));
        try (MemoryBudget memory = MemoryBudget.byDefault();
                Scan scan = source.open(source.schema(), hints(source, col("x").ge(1)), memory)) {
            assertThat(scan.morsels())
                    .containsExactly(new Scan.Morsel(GROUP, GROUP), new Scan.Morsel(2 * GROUP, GROUP));
            assertThat(scan.summary()).startsWith("skipped 1 of 3 row groups: 1 by statistics;");
        }
    }

    @Test
    void theBoundsOfEveryTypeKeepItsValuesAndExcludeTheRest() {
        List<DataType> types = Tables.TYPES.stream()
                .filter(type -> !(type instanceof DataType.Bool))
                .toList();
        Table table = Tables.random(types, 3);
        Path file = write(table);
        for (DataType type : types) {
            Expr column = col("many " + type);
            Expr beyond = lit(true);
            for (Object value : Tables.values(table.column("many " + type))) {
                Scalar scalar = Scalar.of(type.decoded(), value);
                assertThat(rowsRead(file, column.eq(scalar))).as("%s", type).isEqualTo(3);
                beyond = beyond.and(column.gt(scalar));
            }
            assertThat(rowsRead(file, beyond)).as("%s", type).isZero();
        }
    }

    @Test
    void nullCountsDecideTestsForNull() {
        assertThat(rowsRead(write(Tables.of(DataType.INT32, 1, 2)), col("x").isNull()))
                .isZero();
        assertThat(rowsRead(write(Tables.of(DataType.INT32, 1, null)), col("x").isNull()))
                .isEqualTo(2);
        assertThat(rowsRead(write(Tables.of(DataType.INT32, null, null)), col("x").gt(0)))
                .isZero();
    }

    @Test
    void anAbsentNullCountIsNotZero() throws IOException {
        assertThat(rowsRead(write(Tables.of(DataType.INT32, 1, null), new Statistics()), col("x").isNull()))
                .isEqualTo(2);
    }

    @Test
    void aNanBetweenEqualBoundsIsStillDifferent() throws IOException {
        Path file = write(
                Tables.of(DataType.FLOAT64, 4.0, Double.NaN, 4.0),
                new Statistics().setMin_value(bytes(4)).setMax_value(bytes(4)));
        assertThat(rowsRead(file, col("x").gt(4))).isZero();
        assertThat(rowsRead(file, col("x").ne(4))).isEqualTo(3);
    }

    @Test
    void aNanInOneBoundDiscreditsBoth() throws IOException {
        Statistics spoiled = new Statistics().setMin_value(bytes(9)).setMax_value(bytes(Double.NaN));
        assertThat(rowsRead(write(Tables.of(DataType.FLOAT64, 1.0, Double.NaN, 9.0), spoiled), col("x").lt(2)))
                .isEqualTo(3);
    }

    @Test
    void shortenedBoundsOfStringsOnlyBound() throws IOException {
        Table table = Tables.of(DataType.STRING, "warehouse-north-1", "warehouse-north-2");
        Path file = write(
                table,
                new Statistics().setMin_value("warehous".getBytes(UTF_8)).setMax_value("warehout".getBytes(UTF_8)));
        assertThat(rowsRead(file, col("x").eq("warehouse-north-2"))).isEqualTo(2);
        assertThat(rowsRead(file, col("x").eq("zoo"))).isZero();
    }

    @Test
    void aBoundCutInsideACharacterIsIgnored() throws IOException {
        Path file = write(Tables.of(DataType.STRING, "é"), new Statistics().setMin_value(new byte[] {(byte) 0xC3}));
        assertThat(rowsRead(file, col("x").eq("é"))).isOne();
    }

    @Test
    void boundsFoundBySignedComparisonCountOnlyForSignedTypes() throws IOException {
        Statistics old = new Statistics().setMin(new byte[] {-1, -1, -1, -1}).setMax(new byte[] {1, 0, 0, 0});
        assertThat(rowsRead(write(Tables.of(DataType.UINT32, 1, 4294967295L), old), col("x").gt(5)))
                .isEqualTo(2);
        assertThat(rowsRead(write(Tables.of(DataType.INT32, 1, -1), old), col("x").gt(5)))
                .isZero();
    }

    @Test
    void boundsOfStringsInNoDeclaredOrderAreIgnored() throws IOException {
        Path file = write(Tables.of(DataType.STRING, "a"));
        Footers.edit(file, FileMetaData::unsetColumn_orders);
        assertThat(rowsRead(file, col("x").eq("b"))).isOne();
    }

    @Test
    void aColumnAfterANestedOneHasItsOwnStatistics() throws IOException {
        Table table = Tables.of(DataType.INT32, 1);
        Path file = write(table.plus("y", table.column("x"))
                .plus("z", Tables.of(DataType.INT32, 50).column("x")));
        Footers.edit(file, metadata -> {
            metadata.schema.getFirst().setNum_children(2);
            metadata.schema.add(
                    1, new SchemaElement("pair").setNum_children(2).setRepetition_type(FieldRepetitionType.REQUIRED));
        });
        Source source = DataFiles.scan(file);
        assertThat(Tables.values(
                        Tables.read(source, source.schema().select(List.of("z")), hints(source, col("z").gt(10)))))
                .containsExactly(List.of(50));
    }

    /// parquet-java wrote this filter, over words from "Hello" to "today".
    @Test
    void aBloomFilterKeepsEveryValueAndRulesOutOthersWithinTheBounds() {
        Path file = Outside.corpus("parquet/data_index_bloom_encoding_stats.parquet");
        List<Object> words = Tables.values(Tables.read(file).column("String"));

        assertThat(words)
                .isNotEmpty()
                .allMatch(word -> rowsRead(file, col("String").eq(word)) == words.size());
        assertThat(rowsRead(file, col("String").eq("missing"))).isZero();
    }
}
