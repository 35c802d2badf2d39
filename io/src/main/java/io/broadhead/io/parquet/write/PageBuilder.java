package io.broadhead.io.parquet.write;

import io.broadhead.engine.column.Vec;
import io.broadhead.io.bytes.ByteSink;
import io.broadhead.io.bytes.LittleEndian;
import io.broadhead.io.parquet.encoding.HybridEncoder;

/// Collects the levels and values of one data page after another. Its buffers serve any leaf.
final class PageBuilder {
    private final Numbers repetitions = new Numbers();

    /// The levels of entries that all have values are left out, until one comes that has none.
    private final Numbers definitions = new Numbers();

    private final Numbers codes = new Numbers();
    private final ByteSink plain = new ByteSink();
    private final ByteSink body = new ByteSink();
    private int mostRepetition;
    private int mostDefinition;
    private int entries;
    private int values;

    /// Starts the first page of a leaf.
    void start(WrittenLeaf leaf) {
        mostRepetition = leaf.repetition();
        mostDefinition = leaf.definition();
        clear();
    }

    void clear() {
        repetitions.clear();
        definitions.clear();
        codes.clear();
        plain.clear();
        entries = 0;
        values = 0;
    }

    void addDefined(int count) {
        entries += count;
    }

    void addLevels(int[] repetitionLevels, int[] definitionLevels, int count) {
        if (mostRepetition > 0) {
            repetitions.add(repetitionLevels, count);
        }
        definitions.fillTo(entries, mostDefinition);
        definitions.add(definitionLevels, count);
        entries += count;
    }

    void addCodes(int[] dictionaryCodes, int count) {
        codes.add(dictionaryCodes, count);
        values += count;
    }

    void addPlain(WrittenLeaf leaf, Vec stored, int count) {
        PlainEncoder.write(leaf, stored, count, values, plain);
        values += count;
    }

    int entries() {
        return entries;
    }

    int values() {
        return values;
    }

    Numbers codes() {
        return codes;
    }

    /// About how long the page will be before it is compressed.
    long bytes() {
        return plain.size() + 2L * codes.size() + (repetitions.size() + (long) definitions.size()) / 4;
    }

    /// The page's bytes, until another's are asked for.
    ByteSink plainPage() {
        putLevels();
        body.put(plain.array(), 0, plain.size());
        return body;
    }

    /// The same, for a page of codes into a dictionary that has so many entries by now.
    ByteSink codedPage(int dictionarySize) {
        putLevels();
        int width = HybridEncoder.widthOf(Math.max(1, dictionarySize - 1));
        body.put(width, 1);
        HybridEncoder.write(codes.array(), 0, codes.size(), width, body);
        return body;
    }

    /// The same, for a dictionary's entries.
    ByteSink dictionaryPage(WrittenLeaf leaf, Vec stored, int count) {
        body.clear();
        PlainEncoder.write(leaf, stored, count, 0, body);
        return body;
    }

    private void putLevels() {
        body.clear();
        if (mostRepetition > 0) {
            putLevels(repetitions, mostRepetition);
        }
        if (values == entries) {
            definitions.clear();
        } else {
            definitions.fillTo(entries, mostDefinition);
        }
        putLevels(definitions, mostDefinition);
    }

    /// No levels stand for the greatest one throughout.
    private void putLevels(Numbers levels, int most) {
        int start = body.claim(Integer.BYTES);
        if (levels.size() == 0) {
            HybridEncoder.writeRepeat(most, entries, HybridEncoder.widthOf(most), body);
        } else {
            HybridEncoder.write(levels.array(), 0, entries, HybridEncoder.widthOf(most), body);
        }
        LittleEndian.setInt(body.array(), start, body.size() - start - Integer.BYTES);
    }

    long heapBytes() {
        return repetitions.heapBytes()
                + definitions.heapBytes()
                + codes.heapBytes()
                + plain.array().length
                + body.array().length;
    }
}
