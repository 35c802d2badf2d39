package io.broadhead.io.ipc;

import io.broadhead.engine.column.Codebook;
import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.DictionaryEncoder;
import io.broadhead.engine.column.ElementCursor;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.expr.DataType;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// How the writer codes one field and those within it. It holds an encoder for each dictionary among them.
final class Coding {
    /// Takes some values of a field's child.
    interface PartReader {
        void read(int part, Vec values, int count);
    }

    private final DataType type;
    private final @Nullable DictionaryEncoder encoder;
    private final @Nullable ElementCursor cursor;
    private final List<Coding> parts;

    Coding(DataType type, MemoryBudget memory) {
        this.type = type;
        this.encoder = type instanceof DataType.Dictionary ? new DictionaryEncoder(type.decoded(), memory) : null;
        this.cursor = type instanceof DataType.ListOf(DataType element) ? new ElementCursor(element) : null;
        this.parts = type instanceof DataType.Nested nested
                ? nested.children().stream()
                        .map(child -> new Coding(child, memory))
                        .toList()
                : List.of();
    }

    /// A coding whose dictionaries have all of a column's values.
    static Coding of(Column column, MemoryBudget memory) {
        Coding coding = new Coding(column.type(), memory);
        if (coding.encoders().findAny().isPresent()) {
            column.forEachBatch(coding::learn);
        }
        return coding;
    }

    private void learn(Vec values, int count) {
        forEachPart(
                encode(values, count),
                count,
                (part, child, size) -> parts.get(part).learn(child, size));
    }

    private Stream<DictionaryEncoder> encoders() {
        return encoder == null ? parts.stream().flatMap(Coding::encoders) : Stream.of(encoder);
    }

    /// The dictionaries, in the order of their fields.
    Stream<Codebook> dictionaries() {
        return encoders().map(DictionaryEncoder::finish);
    }

    List<Coding> parts() {
        return parts;
    }

    /// The type of what [#encode] gives.
    DataType written() {
        return encoder == null ? type : DataType.INT32;
    }

    Vec encode(Vec values, int count) {
        return encoder == null ? values : encoder.encode(values, count);
    }

    /// Passes on the elements of lists, or the fields of structs.
    void forEachPart(Vec values, int count, PartReader reader) {
        if (cursor == null) {
            IntStream.range(0, parts.size()).forEach(part -> reader.read(part, values.field(part), count));
            return;
        }
        for (cursor.start(values, null, count); cursor.next(); ) {
            reader.read(0, cursor.values(), cursor.size());
        }
    }
}
