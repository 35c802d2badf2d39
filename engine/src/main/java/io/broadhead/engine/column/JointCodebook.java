package io.broadhead.engine.column;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.util.Objects.requireNonNull;

import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.expr.DataType;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/// One dictionary that has the entries of several, and for each of those the new code of each old one.
public record JointCodebook(Codebook codebook, Map<Codebook, int[]> codes) {
    /// Equal entries get one code.
    public static JointCodebook merging(List<Codebook> parts, MemoryBudget memory) {
        DataType type = parts.getFirst().values().type();
        DictionaryEncoder encoder = new DictionaryEncoder(type, memory);
        Vec batch = new Vec(type, 1);
        int[] rows = new int[Batch.MAX_ROWS];
        Map<Codebook, int[]> codes = new HashMap<>();
        for (Codebook part : parts) {
            int[] renumbered = new int[Math.max(1, part.size())];
            for (int start = 0; start < part.size(); start += rows.length) {
                int count = Math.min(rows.length, part.size() - start);
                for (int i = 0; i < count; i++) {
                    rows[i] = start + i;
                }
                batch.ensureCapacity(count);
                System.arraycopy(
                        encoder.encode(batch.gather(part.values(), rows, count), count)
                                .ints(),
                        0,
                        renumbered,
                        start,
                        count);
            }
            codes.put(part, renumbered);
        }
        return new JointCodebook(encoder.finish(), codes);
    }

    /// Each dictionary's entries follow those of the one before, so nothing is hashed.
    static JointCodebook appending(List<Codebook> parts, MemoryBudget memory) {
        int total = parts.stream().mapToInt(Codebook::size).sum();
        memory.reserve(
                parts.stream().mapToLong(part -> part.values().heapBytes()).sum());
        Vec values = new Vec(parts.getFirst().values().type(), total);
        Map<Codebook, int[]> codes = new HashMap<>();
        int next = 0;
        for (Codebook part : parts) {
            values.append(next, part.values(), Vec.firstRows(part.size()), part.size());
            codes.put(
                    part, IntStream.range(next, next + Math.max(1, part.size())).toArray());
            next += part.size();
        }
        return new JointCodebook(new Codebook(values, total), codes);
    }

    /// Changes a copy of a chunk's codes into codes of this dictionary. That of a null stays 0.
    void recode(Chunk chunk, MemorySegment copy) {
        int[] renumbered = requireNonNull(codes.get(chunk.codebook()));
        for (int row = 0; row < chunk.length(); row++) {
            copy.setAtIndex(JAVA_INT_UNALIGNED, row, renumbered[copy.getAtIndex(JAVA_INT_UNALIGNED, row)]);
        }
        if (chunk.validity() instanceof MemorySegment valid) {
            for (int row = 0; row < chunk.length(); row++) {
                copy.setAtIndex(
                        JAVA_INT_UNALIGNED,
                        row,
                        copy.getAtIndex(JAVA_INT_UNALIGNED, row) & -Bitmaps.get(valid, (long) chunk.offset() + row));
            }
        }
    }
}
