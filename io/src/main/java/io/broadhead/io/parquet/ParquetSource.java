package io.broadhead.io.parquet;

import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.source.Scan;
import io.broadhead.engine.source.Source;
import io.broadhead.expr.Schema;
import io.broadhead.expr.grammar.Quoting;
import io.broadhead.expr.typed.Term;
import io.broadhead.io.bytes.InputFile;
import io.broadhead.io.bytes.Unreadable;
import io.broadhead.io.rows.FileSchemas;
import io.broadhead.lazy.scan.ColumnStatistics;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;

/// A Parquet file on disk. It is open only while a query reads it.
public final class ParquetSource implements Source {
    public static final String MAGIC = "PAR1";

    private final Path path;
    private final Footer footer;
    private final Schema schema;

    private ParquetSource(Path path, Footer footer, List<String> columns) {
        this.path = path;
        this.footer = footer;
        this.schema = footer.columns().schema(columns);
    }

    public static ParquetSource of(Path path) {
        return of(path, footer -> footer.columns().names());
    }

    public static ParquetSource of(Path path, List<String> columns) {
        return of(path, _ -> columns);
    }

    private static ParquetSource of(Path path, Function<Footer, List<String>> columns) {
        return Unreadable.guard(path, () -> {
            try (InputFile file = InputFile.open(path)) {
                Footer footer = Footer.read(file);
                return new ParquetSource(path, footer, columns.apply(footer));
            }
        });
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public String describe() {
        return "Parquet " + Quoting.quote(path.toString());
    }

    @Override
    public boolean acceptsHints() {
        return true;
    }

    @Override
    public long estimatedRows() {
        return footer.rows();
    }

    @Override
    public ColumnStatistics statistics(String column) {
        Leaf leaf = footer.columns().leaf(column);
        return Unreadable.guard(
                path,
                () -> footer.rowGroups().stream()
                        .map(group -> ChunkStatistics.of(leaf, leaf.chunkIn(group)))
                        .reduce(ColumnStatistics::union)
                        .orElse(ColumnStatistics.UNKNOWN));
    }

    @Override
    public Scan open(Schema columns, List<Term> hints, MemoryBudget memory) {
        return Unreadable.guard(
                path,
                () -> InputFile.handOver(path, file -> {
                    Footer present = footer.refresh(file);
                    FileColumns available = present.columns();
                    FileSchemas.checkStillHas(
                            available.schema(schema.names().stream()
                                    .filter(available::has)
                                    .toList()),
                            schema);
                    List<Leaf> leaves =
                            columns.names().stream().map(available::leaf).toList();
                    return new ParquetScan(path, file, leaves, new RowGroupPlan(present, hints), memory);
                }));
    }
}
