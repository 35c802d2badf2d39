package io.broadhead.io.parquet.write;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;

/// How a file is written. `ParquetWriteOptions` says what each option means.
///
/// @param bloomFilters the share of false positives, by the path of a column or of a part of one
/// @param fieldIds by the path of a schema's element
public record WriteOptions(
        Codec codec,
        int level,
        boolean dictionaries,
        int rowGroupRows,
        long rowGroupBytes,
        int pageRows,
        boolean statistics,
        boolean pageIndex,
        boolean checksums,
        boolean arrowSchema,
        Map<String, Double> bloomFilters,
        Map<String, Integer> fieldIds,
        Map<String, String> keyValues) {
    public static final WriteOptions DEFAULTS = new WriteOptions(
            Codec.ZSTD,
            Codec.ZSTD.usualLevel(),
            true,
            1 << 17,
            128L << 20,
            1 << 14,
            true,
            true,
            true,
            true,
            Map.of(),
            Map.of(),
            Map.of());

    /// A copy of the options that can be changed.
    public final class Draft {
        public Codec codec = codec();
        public int level = level();
        public boolean dictionaries = dictionaries();
        public int rowGroupRows = rowGroupRows();
        public long rowGroupBytes = rowGroupBytes();
        public int pageRows = pageRows();
        public boolean statistics = statistics();
        public boolean pageIndex = pageIndex();
        public boolean checksums = checksums();
        public boolean arrowSchema = arrowSchema();
        public final Map<String, Double> bloomFilters = new LinkedHashMap<>(bloomFilters());
        public final Map<String, Integer> fieldIds = new LinkedHashMap<>(fieldIds());
        public final Map<String, String> keyValues = new LinkedHashMap<>(keyValues());

        private Draft() {}
    }

    public WriteOptions with(Consumer<Draft> change) {
        Draft draft = new Draft();
        change.accept(draft);
        return new WriteOptions(
                draft.codec,
                draft.level,
                draft.dictionaries,
                draft.rowGroupRows,
                draft.rowGroupBytes,
                draft.pageRows,
                draft.statistics,
                draft.pageIndex,
                draft.checksums,
                draft.arrowSchema,
                Collections.unmodifiableMap(draft.bloomFilters),
                Collections.unmodifiableMap(draft.fieldIds),
                Collections.unmodifiableMap(draft.keyValues));
    }
}
