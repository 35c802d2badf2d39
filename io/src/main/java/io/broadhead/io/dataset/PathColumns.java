package io.broadhead.io.dataset;

import io.broadhead.expr.DataType;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.grammar.Quoting;
import io.broadhead.expr.grammar.Suggestions;
import io.broadhead.io.bytes.Unreadable;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/// Makes the columns that a dataset takes from the paths of its files.
final class PathColumns {
    private final List<Listing.Entry> files;
    private final DatasetSettings settings;

    /// For each file, its partitions by their column.
    private final List<Map<String, Partition>> partitions;

    private PathColumns(List<Listing.Entry> files, DatasetSettings settings) {
        this.files = files;
        this.settings = settings;
        Map<List<String>, Map<String, Partition>> byFolder = new HashMap<>();
        this.partitions = files.stream()
                .map(file -> byFolder.computeIfAbsent(settings.hive() ? file.folders() : List.of(), PathColumns::parse))
                .toList();
    }

    /// The partition columns from the outermost in, and then the file's path if that was asked for.
    ///
    /// @param stored the columns that the files hold themselves, and for which their folders therefore do not count
    static Map<String, PathColumn> of(List<Listing.Entry> files, Set<String> stored, DatasetSettings settings) {
        return new PathColumns(files, settings).all(stored);
    }

    private static Map<String, Partition> parse(List<String> folders) {
        Map<String, Partition> found = new LinkedHashMap<>();
        for (String folder : folders) {
            if (Partition.parse(folder).orElse(null) instanceof Partition partition
                    && found.put(partition.column(), partition) != null) {
                throw new Unreadable(Quoting.quote(String.join("/", folders)) + " gives the partition column "
                        + Quoting.quote(partition.column()) + " twice; withHivePartitions(false) ignores such names");
            }
        }
        return found;
    }

    private Map<String, PathColumn> all(Set<String> stored) {
        Map<String, PathColumn> columns = new LinkedHashMap<>();
        partitions.stream()
                .flatMap(ofFile -> ofFile.keySet().stream())
                .filter(name -> !stored.contains(name))
                .forEach(name -> columns.computeIfAbsent(name, this::partitionColumn));
        for (String name : settings.partitionTypes().keySet()) {
            if (!columns.containsKey(name)) {
                throw new InvalidQueryException("withPartitionType names a column that no folder gives: "
                        + Suggestions.unknown("partition column", name, columns.keySet()));
            }
        }
        if (settings.fileColumn() instanceof String name) {
            if (stored.contains(name) || columns.containsKey(name)) {
                throw new InvalidQueryException(
                        "withFileColumn needs a new name, and the data has a column " + Quoting.quote(name));
            }
            List<Scalar> paths = files.stream()
                    .map(file -> Scalar.of(DataType.STRING, file.path().toString()))
                    .toList();
            columns.put(name, new PathColumn(DataType.STRING, paths));
        }
        return columns;
    }

    private PathColumn partitionColumn(String name) {
        List<Partition> byFile = IntStream.range(0, files.size())
                .mapToObj(file -> partitionOf(file, name))
                .toList();
        DataType type = settings.typeOf(name).orElseGet(() -> PartitionTypes.infer(Set.copyOf(byFile)));
        Map<Partition, Scalar> values = new HashMap<>();
        return new PathColumn(
                type,
                byFile.stream()
                        .map(partition -> values.computeIfAbsent(partition, _ -> PartitionTypes.value(partition, type)))
                        .toList());
    }

    private Partition partitionOf(int file, String column) {
        Partition partition = partitions.get(file).get(column);
        if (partition == null && !settings.missingColumns()) {
            throw new Unreadable(
                    Quoting.quote(files.get(file).path().toString()) + " lies in no folder of the partition column "
                            + Quoting.quote(column) + DatasetSettings.ALLOW_MISSING);
        }
        return partition == null ? Partition.of(column, null) : partition;
    }
}
