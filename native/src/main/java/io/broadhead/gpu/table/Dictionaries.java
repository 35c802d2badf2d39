package io.broadhead.gpu.table;

import static java.util.Objects.requireNonNull;

import io.broadhead.engine.column.Codebook;
import io.broadhead.engine.column.JointCodebook;
import io.broadhead.engine.column.Layout;
import io.broadhead.expr.DataType;
import io.broadhead.gpu.runtime.Buffer;
import io.broadhead.gpu.runtime.Work;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Sends the dictionaries of a column's parts. Where that pays they are merged into one, through which each part's
/// codes are translated, so that operators can work on codes.
final class Dictionaries {
    /// Strings are worth merging if there is at most one entry for this many rows, since each entry is hashed.
    private static final int ROWS_PER_MERGED_ENTRY = 8;

    private final Work work;
    private final Map<Codebook, Buffer> translations = new HashMap<>();
    private @Nullable Codebook merged;

    /// Leaves each part its own dictionary.
    Dictionaries(Work work) {
        this.work = work;
    }

    /// @param codebooks one for each of the column's parts
    Dictionaries(Work work, DataType type, List<Codebook> codebooks, long rows) {
        this(work);
        List<Codebook> distinct = codebooks.stream().distinct().toList();
        long entries = distinct.stream().mapToLong(Codebook::size).sum();
        if (distinct.size() > 1 && (type instanceof DataType.Dictionary || entries <= rows / ROWS_PER_MERGED_ENTRY)) {
            merge(distinct);
        }
    }

    private void merge(List<Codebook> codebooks) {
        JointCodebook joint = JointCodebook.merging(codebooks, work.context().memory());
        merged = joint.codebook();
        int[] all = codebooks.stream()
                .flatMapToInt(codebook -> IntStream.of(joint.codes().get(codebook)))
                .toArray();
        Buffer next = work.wrap(MemorySegment.ofArray(all));
        for (Codebook codebook : codebooks) {
            translations.put(codebook, next);
            next = next.skip(Layout.INT.bytes(requireNonNull(joint.codes().get(codebook)).length));
        }
    }

    /// Adds rows that are codes of this dictionary.
    void addTo(PartedColumn column, int length, Codebook codebook, Buffer codes, Buffer validity, int firstBit) {
        Codebook host = merged == null ? codebook : merged;
        Stored entries = Upload.entries(work, host);
        Dictionary dictionary = new Dictionary(entries.values(), host.size(), host);
        column.add(
                length,
                new Stored(entries.layout(), codes, validity, firstBit, dictionary, entries.texts()),
                translations.getOrDefault(codebook, Buffer.NONE));
    }
}
