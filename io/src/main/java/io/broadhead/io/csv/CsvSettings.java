package io.broadhead.io.csv;

import static java.util.Objects.requireNonNull;

import io.broadhead.io.text.Compression;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/// The options that were given. Some of the others are detected, so it matters whether an option is among them.
public record CsvSettings(Map<CsvSetting<?>, Object> given) {
    public static final CsvSettings NONE = new CsvSettings(Map.of());

    public <T> CsvSettings with(CsvSetting<T> setting, T value) {
        Map<CsvSetting<?>, Object> more = new LinkedHashMap<>(given);
        more.put(setting, requireNonNull(value, setting.name()));
        return new CsvSettings(Collections.unmodifiableMap(more));
    }

    public boolean has(CsvSetting<?> setting) {
        return given.containsKey(setting);
    }

    @SuppressWarnings("unchecked")
    public <T> T get(CsvSetting<T> setting) {
        return (T) given.getOrDefault(setting, setting.usual());
    }

    /// These settings for a file, whose name may show its separator.
    public CsvSettings forFile(Path file) {
        return Compression.innerEnding(file).equals(".tsv") && !has(CsvSetting.SEPARATOR)
                ? with(CsvSetting.SEPARATOR, '\t')
                : this;
    }

    /// Names that are given take the header's place, unless it is said that there is one as well.
    boolean hasHeader() {
        return has(CsvSetting.HEADER)
                ? get(CsvSetting.HEADER)
                : get(CsvSetting.COLUMN_NAMES).isEmpty();
    }
}
