package io.broadhead.io.dataset;

import static java.util.Objects.requireNonNull;

import io.broadhead.engine.source.Source;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Schema;
import io.broadhead.expr.grammar.Quoting;
import io.broadhead.io.bytes.Unreadable;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// The columns of some files as one table, for the schemas that they have at one time. It is immutable.
final class Dataset {
    private final List<DataFile> files;
    private final DatasetSettings settings;

    /// Each file's own schema, unless one was given for all.
    private final List<Schema> found;

    private final Map<String, PathColumn> pathColumns;
    private final Schema schema;

    /// The columns that a text is asked to parse as their types here, whatever it has found them to be.
    private final Schema parsed;

    Dataset(List<DataFile> files, DatasetSettings settings) {
        this.files = files;
        this.settings = settings;
        this.found = settings.schema() != null
                ? List.of()
                : files.stream().map(file -> file.source().schema()).toList();
        Map<String, DataType> types = new LinkedHashMap<>();
        if (settings.schema() instanceof Schema given) {
            given.names().forEach(name -> types.put(name, given.dtype(name)));
        } else {
            widenAll(types);
        }
        this.pathColumns = PathColumns.of(
                files.stream().map(DataFile::entry).toList(), found.isEmpty() ? Set.of() : types.keySet(), settings);
        pathColumns.forEach((name, column) -> types.put(name, column.type()));
        this.schema = Schema.of(List.copyOf(types.keySet()), List.copyOf(types.values()));
        this.parsed = schema.select(schema.names().stream()
                .filter(name -> !pathColumns.containsKey(name))
                .filter(name -> found.isEmpty() || types.get(name) instanceof DataType.Text)
                .toList());
    }

    private void widenAll(Map<String, DataType> types) {
        Map<Schema, DataFile> firstOfEach = new LinkedHashMap<>();
        IntStream.range(0, files.size()).forEach(i -> firstOfEach.putIfAbsent(found.get(i), files.get(i)));
        Map<String, DataFile> givers = new HashMap<>();
        firstOfEach.forEach((own, file) -> own.names().forEach(name -> {
            DataType before = types.get(name);
            DataType type = before == null
                    ? own.dtype(name)
                    : widen(name, before, requireNonNull(givers.get(name)), own.dtype(name), file);
            if (!type.equals(before)) {
                types.put(name, type);
                givers.put(name, file);
            }
        }));
        firstOfEach.forEach((own, file) -> givers.forEach((name, giver) -> {
            if (!own.contains(name) && !settings.missingColumns()) {
                throw new Unreadable(file.name() + " lacks the column " + Quoting.quote(name) + ", which "
                        + giver.name() + " has" + DatasetSettings.ALLOW_MISSING);
            }
        }));
    }

    private DataType widen(String column, DataType known, DataFile giver, DataType own, DataFile file) {
        Schema asText = Schema.of(List.of(column), List.of(DataType.STRING));
        return new Widening(settings.missingColumns())
                .of(known, own)
                .or(() -> file.format().withTypes(asText).map(_ -> DataType.STRING))
                .orElseThrow(() -> new Unreadable("the column " + Quoting.quote(column) + " is " + known + " in "
                        + giver.name() + " and " + own + " in " + file.name() + "; "
                        + (new Widening(true).of(known, own).isPresent()
                                ? "DatasetOptions.withMissingColumns(true) reads the fields that a file lacks as null"
                                : "give it one type with DatasetOptions.withSchema")));
    }

    List<DataFile> files() {
        return files;
    }

    Schema schema() {
        return schema;
    }

    boolean allowsMissingColumns() {
        return settings.missingColumns();
    }

    boolean hasGivenSchema() {
        return found.isEmpty();
    }

    /// The column of this name, if its values come from the files' paths.
    @Nullable
    PathColumn pathColumn(String name) {
        return pathColumns.get(name);
    }

    /// Whether a file still has the schema that went into this one.
    boolean isCurrent(int file) {
        return hasGivenSchema() || files.get(file).source().schema().equals(found.get(file));
    }

    /// This dataset, once text files have learned more of their values.
    Dataset revised() {
        return IntStream.range(0, files.size()).allMatch(this::isCurrent) ? this : new Dataset(files, settings);
    }

    /// A file, ready to give its columns in types that convert to this dataset's.
    Source source(int file) {
        return files.get(file).reading(parsed);
    }
}
