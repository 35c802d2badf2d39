package io.broadhead.io.parquet;

import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.source.Scan;
import io.broadhead.engine.source.Source;
import io.broadhead.expr.Schema;
import io.broadhead.expr.grammar.Quoting;
import io.broadhead.expr.typed.Term;
import io.broadhead.io.bytes.InputFile;
import io.broadhead.io.bytes.Unreadable;
import io.broadhead.io.parquet.column.EncodedReader;
import io.broadhead.io.parquet.schema.Leaf;
import io.broadhead.io.parquet.schema.Shape;
import io.broadhead.io.parquet.skip.ChunkStatistics;
import io.broadhead.io.parquet.skip.RowSieve;
import io.broadhead.io.rows.FileSchemas;
import io.broadhead.lazy.scan.ColumnStatistics;
import io.broadhead.lazy.scan.FieldPath;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;

/// One Parquet file, on any file system. It is open only while a query reads it.
public final class ParquetSource implements Source {
    public static final String MAGIC = "PAR1";

    private final Path path;
    private final ReadOptions options;
    private final Footer footer;

    /// For each column of which only some fields are needed, their paths within it.
    private final Map<String, List<List<String>>> fields;

    private ParquetSource(Path path, ReadOptions options, Footer footer, Map<String, List<List<String>>> fields) {
        this.path = path;
        this.options = options;
        this.footer = footer;
        this.fields = fields;
    }

    /// Reads the file's footer.
    public static ParquetSource of(Path path, ReadOptions options) {
        return new ParquetSource(path, options, Footer.read(path, options), Map.of());
    }

    @Override
    public Schema schema() {
        return footer.columns().schema();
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
    public ParquetSource needingOnly(Set<FieldPath> needed) {
        return new ParquetSource(
                path,
                options,
                footer,
                needed.stream()
                        .collect(Collectors.groupingBy(
                                FieldPath::column, Collectors.mapping(FieldPath::fields, Collectors.toList()))));
    }

    @Override
    public long estimatedRows() {
        return Footer.rows(footer.rowGroups());
    }

    @Override
    public ColumnStatistics statistics(String column) {
        return Unreadable.guard(
                path,
                () -> footer.columns()
                        .leaf(FieldPath.of(column))
                        .flatMap(leaf -> footer.rowGroups().stream()
                                .map(group -> ChunkStatistics.of(leaf, group))
                                .reduce(ColumnStatistics::union))
                        .orElse(ColumnStatistics.UNKNOWN));
    }

    @Override
    public Optional<Counts> counts(List<String> columns) {
        return Unreadable.guard(path, () -> {
            try (InputFile file = InputFile.open(path)) {
                Footer present = presentFooter(file);
                Map<String, Long> nulls = new HashMap<>();
                for (String name : columns) {
                    OptionalLong stated =
                            ChunkStatistics.nulls(present.columns().shape(name), present.rowGroups());
                    if (!options.statistics() || stated.isEmpty()) {
                        return Optional.empty();
                    }
                    nulls.put(name, stated.getAsLong());
                }
                return Optional.of(new Counts(Footer.rows(present.rowGroups()), nulls));
            }
        });
    }

    @Override
    public boolean offersPages(String column) {
        return footer.columns().shape(column) instanceof Leaf leaf && EncodedReader.suits(leaf);
    }

    private Footer presentFooter(InputFile file) {
        Footer present = footer.refresh(file);
        FileSchemas.checkStillHas(present.columns().schema(), schema());
        return present;
    }

    @Override
    public Scan open(Schema columns, List<Term> hints, MemoryBudget memory) {
        return Unreadable.guard(
                path,
                () -> InputFile.handOver(path, file -> {
                    Footer present = presentFooter(file);
                    List<Shape> shapes = columns.names().stream()
                            .map(name -> present.columns().shape(name).keeping(fields.getOrDefault(name, List.of())))
                            .toList();
                    ScanPlan plan;
                    try (MemoryBudget indexes = memory.child()) {
                        plan = new ScanPlan(
                                present.rowGroups(), new RowSieve(file, present.columns(), hints, options, indexes));
                    }
                    return new ParquetScan(path, file, shapes, plan, options.pageIndex(), memory.child());
                }));
    }
}
