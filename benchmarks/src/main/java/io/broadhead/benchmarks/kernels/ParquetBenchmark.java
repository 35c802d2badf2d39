package io.broadhead.benchmarks.kernels;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.source.Scan;
import io.broadhead.engine.source.Source;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Schema;
import io.broadhead.io.DataFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.Blackhole;

/// Reading, decompressing and decoding one Parquet column, of which a filter has kept some rows.
public class ParquetBenchmark extends KernelBenchmark {
    public enum Content {
        PLAIN_NUMBERS(false, 10_000_000),
        DICTIONARY_NUMBERS(false, 2500),
        DICTIONARY_NUMBERS_WITH_NULLS(false, 10),
        PLAIN_STRINGS(true, 10_000_000),
        DICTIONARY_STRINGS(true, 100);

        private final boolean text;
        private final long distinct;

        Content(boolean text, long distinct) {
            this.text = text;
            this.distinct = distinct;
        }

        private @Nullable Object valueOf(long number) {
            if (this == DICTIONARY_NUMBERS_WITH_NULLS && number == 0) {
                return null;
            }
            return text ? "key" + number : (Object) number;
        }
    }

    @Param
    public Content content = Content.PLAIN_NUMBERS;

    @Param({"100", "50", "2"})
    public int percentKept;

    private Path file = Path.of("");
    private int @Nullable [] kept;

    @Setup
    public void write() throws IOException {
        long[] numbers = randomBelow(content.distinct);
        Column column = Column.ofBoxed(
                content.text ? DataType.STRING : DataType.INT64, ROWS, row -> content.valueOf(numbers[(int) row]));
        file = Files.createTempFile("column", ".parquet");
        DataFiles.write(new Table(Schema.of(List.of("x"), List.of(column.type())), List.of(column), ROWS), file);
        long[] draws = randomBelow(100);
        kept = percentKept == 100
                ? null
                : IntStream.range(0, Batch.MAX_ROWS)
                        .filter(row -> draws[row] < percentKept)
                        .toArray();
    }

    @TearDown
    public void delete() throws IOException {
        Files.delete(file);
    }

    @Benchmark
    public void decode(Blackhole sink) {
        Source source = DataFiles.scan(file);
        try (MemoryBudget memory = MemoryBudget.byDefault();
                Scan scan = source.open(source.schema(), List.of(), memory)) {
            Scan.Reader reader = scan.newReader();
            for (int morsel = 0; morsel < scan.morsels().size(); morsel++) {
                reader.seek(morsel);
                for (int size = reader.next(); size > 0; size = reader.next()) {
                    sink.consume(reader.load(0, kept, kept == null ? size : keptBelow(kept, size)));
                }
            }
        }
    }

    private static int keptBelow(int[] rows, int size) {
        int found = Arrays.binarySearch(rows, size);
        return found < 0 ? -found - 1 : found;
    }
}
