package io.broadhead.gpu.operator;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import io.broadhead.engine.column.Chunk;
import io.broadhead.engine.column.Codebook;
import io.broadhead.engine.column.ColumnBuilder;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.expr.typed.Term;
import io.broadhead.gpu.codegen.Signature;
import io.broadhead.gpu.runtime.Buffer;
import io.broadhead.gpu.runtime.Work;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;

/// What the pieces of a table share, in one buffer: literal strings, dictionaries, and the text of long
/// strings.
final class Heap {
    /// Where a chunk's dictionary and text lie, as `ColumnPlace` in `inputs.h` has them.
    record Place(long entries, long firstText) {}

    private final Packer packer = new Packer();
    private final List<MemorySegment> texts = new ArrayList<>();
    private final LongStream.Builder textOffsets = LongStream.builder();
    private final IdentityHashMap<List<MemorySegment>, Integer> firstTexts = new IdentityHashMap<>();
    private final Map<Codebook, Place> codebooks = new HashMap<>();
    private final long textTable;
    private final List<MemorySegment> allTexts;
    private final Buffer buffer;

    Heap(Work work, Signature signature, Table table, MemoryBudget memory) {
        // A result may point into a literal, so its bytes live off the Java heap for as long as the result does.
        Arena literals = Arena.ofAuto();
        var _ = addTexts(signature.texts().stream()
                .map(text -> literals.allocateFrom(JAVA_BYTE, text))
                .toList());
        for (Term.Column column : signature.columns()) {
            if (signature.decodes(column)) {
                table.column(column.name()).chunks().forEach(chunk -> add(chunk, memory));
            }
        }
        textTable = packer.add(MemorySegment.ofArray(textOffsets.build().toArray()));
        allTexts = List.copyOf(texts);
        buffer = packer.upload(work);
    }

    Buffer buffer() {
        return buffer;
    }

    /// The offset of the table that gives each text's offset.
    long textTable() {
        return textTable;
    }

    /// The buffers that the views of computed strings point into.
    List<MemorySegment> texts() {
        return allTexts;
    }

    /// Kernels that only copy a column ask no more of its place than whether it has a dictionary.
    Place place(Chunk chunk) {
        return chunk.codebook() == null
                ? new Place(Inputs.ABSENT, firstTexts.getOrDefault(chunk.text(), 0))
                : codebooks.getOrDefault(chunk.codebook(), new Place(0, 0));
    }

    private void add(Chunk chunk, MemoryBudget memory) {
        Codebook codebook = chunk.codebook();
        if (codebook == null) {
            var _ = addTexts(chunk.text());
        } else if (codebook.size() > 0 && !codebooks.containsKey(codebook)) {
            ColumnBuilder builder = new ColumnBuilder(codebook.values().type(), memory, codebook.size());
            builder.append(codebook.values(), codebook.size());
            Chunk entries = builder.finish().chunks().getFirst();
            codebooks.put(codebook, new Place(packer.add(entries.values()), addTexts(entries.text())));
        }
    }

    /// Returns the index of the first. Slices of a chunk share their list, and so one copy.
    private int addTexts(List<MemorySegment> buffers) {
        return firstTexts.computeIfAbsent(buffers, _ -> {
            buffers.forEach(text -> textOffsets.add(packer.add(text)));
            texts.addAll(buffers);
            return texts.size() - buffers.size();
        });
    }
}
