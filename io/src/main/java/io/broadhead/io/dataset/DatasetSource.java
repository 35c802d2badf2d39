package io.broadhead.io.dataset;

import static java.util.Objects.requireNonNull;

import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.schedule.Context;
import io.broadhead.engine.source.RowNumbers;
import io.broadhead.engine.source.Scan;
import io.broadhead.engine.source.Source;
import io.broadhead.expr.LimitException;
import io.broadhead.expr.Schema;
import io.broadhead.expr.grammar.Quoting;
import io.broadhead.expr.typed.Term;
import io.broadhead.io.bytes.Unreadable;
import io.broadhead.io.format.Format;
import io.broadhead.lazy.scan.ColumnStatistics;
import io.broadhead.lazy.scan.FieldPath;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The files of a folder or a glob as one source. They are listed once, and each is open only while a query reads it.
public final class DatasetSource implements Source {
    /// So many files speak for all when the planner asks about values, or when their schemas have not been read.
    private static final int SAMPLED_FILES = 64;

    private final Path location;
    private final AtomicReference<Dataset> latest;
    private final boolean provisional;
    private final @Nullable Set<FieldPath> fields;

    private DatasetSource(
            Path location, AtomicReference<Dataset> latest, boolean provisional, @Nullable Set<FieldPath> fields) {
        this.location = location;
        this.latest = latest;
        this.provisional = provisional;
        this.fields = fields;
    }

    /// Lists the files, and reads their schemas unless one is given.
    ///
    /// @param formats gives a file's format, where the settings have none
    public static DatasetSource of(
            Path location, DatasetSettings settings, Function<Path, Format> formats, Context context) {
        return Unreadable.guard(location, () -> {
            List<Listing.Entry> entries = Listing.of(location, context);
            List<DataFile> files = context
                    .map(
                            entries.size(),
                            i -> new DataFile(
                                    entries.get(i),
                                    settings.format() == null
                                            ? formats.apply(entries.get(i).path())
                                            : settings.format()))
                    .stream()
                    // Spark leaves such a file for each task that had no rows.
                    .filter(file -> file.entry().size() > 0 || !file.format().isText())
                    .toList();
            check(files, Files.isDirectory(location));
            boolean provisional = settings.schema() == null
                    && context.map(files.size(), i -> files.get(i).source().isProvisional())
                            .contains(true);
            return new DatasetSource(location, new AtomicReference<>(new Dataset(files, settings)), provisional, null);
        });
    }

    private static void check(List<DataFile> files, boolean folder) {
        if (files.isEmpty()) {
            throw new Unreadable(folder ? "the folder holds no data file" : "no data file matches it");
        }
        if (files.size() > RowNumbers.MOST_FILES) {
            throw new LimitException("a scan reads at most " + RowNumbers.MOST_FILES + " files, not " + files.size());
        }
        DataFile first = files.getFirst();
        for (DataFile file : files) {
            if (!file.format().name().equals(first.format().name())) {
                throw new Unreadable(first.name() + " is " + first.format().name() + " and " + file.name() + " is "
                        + file.format().name() + "; choose the files with a glob, such as **/*"
                        + first.format().ending());
            }
        }
    }

    private Dataset dataset() {
        return provisional
                ? Unreadable.guard(location, () -> latest.updateAndGet(Dataset::revised))
                : requireNonNull(latest.get());
    }

    private List<DataFile> files() {
        return requireNonNull(latest.get()).files();
    }

    @Override
    public Schema schema() {
        return dataset().schema();
    }

    @Override
    public String describe() {
        return files().getFirst().format().name() + " " + Quoting.quote(location.toString()) + " (" + files().size()
                + (files().size() == 1 ? " file)" : " files)");
    }

    @Override
    public boolean isProvisional() {
        return provisional;
    }

    @Override
    public List<String> notes() {
        return provisional
                ? files().stream()
                        .flatMap(file -> file.source().notes().stream())
                        .toList()
                : List.of();
    }

    @Override
    public boolean acceptsHints() {
        return true;
    }

    @Override
    public DatasetSource needingOnly(Set<FieldPath> needed) {
        return new DatasetSource(location, latest, provisional, needed);
    }

    /// Files from the first to the last, or only the first if a schema was given so that none need be opened.
    private List<DataFile> sample() {
        int count = requireNonNull(latest.get()).hasGivenSchema() ? 1 : Math.min(SAMPLED_FILES, files().size());
        return IntStream.range(0, count)
                .mapToObj(i -> files().get(i * (files().size() - 1) / Math.max(1, count - 1)))
                .toList();
    }

    @Override
    public long estimatedRows() {
        double rows = sample().stream()
                .mapToLong(file -> file.source().estimatedRows())
                .sum();
        return Math.round(rows * bytesOf(files().stream()) / bytesOf(sample().stream()));
    }

    private static double bytesOf(Stream<DataFile> files) {
        return Math.max(1, files.mapToLong(file -> file.entry().size()).sum());
    }

    @Override
    public ColumnStatistics statistics(String column) {
        Dataset dataset = dataset();
        if (dataset.hasGivenSchema()
                || dataset.pathColumn(column) != null
                || !dataset.schema().contains(column)) {
            return ColumnStatistics.UNKNOWN;
        }
        return sample().stream()
                .map(DataFile::source)
                .map(source ->
                        storesAsItIs(source, column, dataset) ? source.statistics(column) : ColumnStatistics.UNKNOWN)
                .reduce(ColumnStatistics::union)
                .orElseThrow();
    }

    @Override
    public OptionalDouble estimatedDistinct(String column) {
        return dataset().pathColumn(column) instanceof PathColumn fromPaths
                ? OptionalDouble.of(fromPaths.distinct())
                : Source.super.estimatedDistinct(column);
    }

    @Override
    public OptionalDouble estimatedShare(List<Term> conditions) {
        Dataset dataset = dataset();
        if (conditions.stream()
                .flatMap(term -> term.columns().stream())
                .anyMatch(name -> dataset.pathColumn(name) == null)) {
            return OptionalDouble.empty();
        }
        FileHints hints = new FileHints(dataset, conditions);
        return OptionalDouble.of(bytesOf(IntStream.range(0, files().size())
                        .filter(hints::mayPass)
                        .mapToObj(files()::get))
                / bytesOf(files().stream()));
    }

    /// A column's pages are offered if every file has them, in the dataset's own type.
    @Override
    public boolean offersPages(String column) {
        Dataset dataset = dataset();
        return !dataset.hasGivenSchema()
                && dataset.pathColumn(column) == null
                && dataset.files().stream()
                        .map(DataFile::source)
                        .allMatch(file -> storesAsItIs(file, column, dataset) && file.offersPages(column));
    }

    private static boolean storesAsItIs(Source file, String column, Dataset dataset) {
        return file.schema().contains(column)
                && dataset.schema().contains(column)
                && file.schema().dtype(column).equals(dataset.schema().dtype(column));
    }

    @Override
    public Scan open(Schema columns, List<Term> hints, MemoryBudget memory) {
        Dataset dataset = dataset();
        Schema present = dataset.schema();
        if (!columns.names().stream()
                .allMatch(name -> present.contains(name) && present.dtype(name).equals(columns.dtype(name)))) {
            throw FileScan.outdated(Quoting.quote(location.toString()));
        }
        return new DatasetScan(new FileScan.Request(dataset, columns, new FileHints(dataset, hints), fields, memory));
    }
}
