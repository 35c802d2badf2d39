package io.broadhead.gpu.table;

import io.broadhead.engine.column.Codebook;
import io.broadhead.engine.column.Layout;
import io.broadhead.expr.DataType;
import io.broadhead.gpu.runtime.Buffer;
import io.broadhead.gpu.runtime.Count;
import io.broadhead.gpu.runtime.Work;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Puts stored columns one after another without moving their rows.
public final class PartedColumn {
    private final Layout layout;
    private final List<Part> parts = new ArrayList<>();
    private final List<Text> texts = new ArrayList<>();
    private final Map<List<Text>, Integer> firstTexts = new HashMap<>();
    private final Set<Optional<Dictionary>> dictionaries = new HashSet<>();
    private int rows;

    PartedColumn(Layout layout) {
        this.layout = layout;
    }

    /// The rows of each column in turn. Dictionaries that came from the host are made one where that pays.
    ///
    /// @param lengths at least one, and none of them 0
    public static DeviceColumn of(Work work, List<DeviceColumn> columns, List<Integer> lengths) {
        DataType type = columns.getFirst().type();
        List<Stored> pieces = IntStream.range(0, columns.size())
                .mapToObj(i ->
                        columns.get(i).gathered(work, Count.of(lengths.get(i))).stored())
                .toList();
        List<Codebook> codebooks = pieces.stream()
                .flatMap(piece -> Stream.ofNullable(piece.dictionary()))
                .flatMap(dictionary -> Stream.ofNullable(dictionary.host()))
                .toList();
        long rows = lengths.stream().mapToLong(Integer::longValue).sum();
        Dictionaries sent = codebooks.size() == pieces.size() ? new Dictionaries(work, type, codebooks, rows) : null;
        PartedColumn all = new PartedColumn(Layout.of(type));
        for (int i = 0; i < pieces.size(); i++) {
            Stored piece = pieces.get(i);
            if (sent == null) {
                all.add(lengths.get(i), piece, Buffer.NONE);
            } else {
                sent.addTo(all, lengths.get(i), codebooks.get(i), piece.values(), piece.validity(), piece.firstBit());
            }
        }
        return new DeviceColumn(type, all.finish(work), null);
    }

    /// @param piece in one place
    /// @param codes the entry that each of its codes stands for, or [Buffer#NONE] if that is the code itself
    void add(int length, Stored piece, Buffer codes) {
        int firstText = piece.texts().isEmpty() ? 0 : firstTexts.computeIfAbsent(piece.texts(), this::addTexts);
        parts.add(
                new Part(rows, piece.values(), piece.validity(), piece.firstBit(), piece.entries(), codes, firstText));
        dictionaries.add(Optional.ofNullable(piece.dictionary()));
        rows += length;
    }

    private int addTexts(List<Text> more) {
        texts.addAll(more);
        return texts.size() - more.size();
    }

    /// Whether the parts' values alone would be the column, if they lay end to end.
    boolean isUniform() {
        return dictionaries.size() == 1
                && layout != Layout.BIT
                && parts.stream()
                        .noneMatch(part ->
                                part.validity().isPresent() || part.codes().isPresent() || part.firstText() > 0);
    }

    /// The column whose values run on from those of the first part.
    Stored fromFirstPart() {
        Part first = parts.getFirst();
        return new Stored(layout, first.values(), first.validity(), first.firstBit(), dictionary(), List.copyOf(texts));
    }

    Stored finish(Work work) {
        return parts.size() == 1
                ? fromFirstPart()
                : new Stored(
                        layout,
                        Buffer.NONE,
                        Buffer.NONE,
                        0,
                        dictionary(),
                        List.copyOf(texts),
                        Parts.of(work, parts, rows));
    }

    private @Nullable Dictionary dictionary() {
        return dictionaries.size() == 1 ? dictionaries.iterator().next().orElse(null) : null;
    }
}
