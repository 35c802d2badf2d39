package io.broadhead.io.ipc;

import io.broadhead.engine.column.Codebook;
import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.DictionaryEncoder;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.expr.DataType;
import io.broadhead.expr.LimitException;
import io.broadhead.expr.grammar.Quoting;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// How the writer codes one field and those within it. It holds an encoder for each dictionary among them.
final class Coding {
    /// What a dictionary batch holds.
    record Dictionary(DataType type, Codebook entries) {}

    private final String column;
    private final DataType type;
    private final Storage storage;
    private final @Nullable DictionaryEncoder encoder;
    private final List<Coding> parts;
    private final ChildValues children;

    /// `column` is the name of the column in which the field lies.
    Coding(String column, DataType type, MemoryBudget memory) {
        this.column = column;
        this.type = type;
        this.storage = Storage.of(type);
        this.encoder = storage instanceof Storage.Coded && !(type.decoded() instanceof DataType.Categories)
                ? new DictionaryEncoder(type.decoded(), memory)
                : null;
        this.parts = Storage.children(type).dtypes().stream()
                .map(child -> new Coding(column, child, memory))
                .toList();
        this.children = new ChildValues(type);
    }

    /// A coding whose dictionaries have all of a column's values.
    static Coding of(String name, Column column, MemoryBudget memory) {
        Coding coding = new Coding(name, column.type(), memory);
        if (coding.flattened().anyMatch(part -> part.encoder != null)) {
            column.forEachBatch(coding::learn);
        }
        return coding;
    }

    private void learn(Vec values, int count) {
        children.forEach(
                encode(values, count),
                count,
                (part, child, size) -> parts.get(part).learn(child, size));
    }

    /// This field and all within it, each before its children.
    Stream<Coding> flattened() {
        return Stream.concat(Stream.of(this), parts.stream().flatMap(Coding::flattened));
    }

    /// This field's own dictionary, if it has one.
    Optional<Dictionary> dictionary() {
        if (!(storage instanceof Storage.Coded(DataType.Int indices, DataType values))) {
            return Optional.empty();
        }
        Codebook entries =
                encoder == null ? categories(((DataType.Categories) type.decoded()).names()) : encoder.finish();
        if (entries.size() > 0 && !indices.holds(BigInteger.valueOf(entries.size() - 1L))) {
            throw tooMany(entries.size() + " distinct values", "indices");
        }
        return Optional.of(new Dictionary(values, entries));
    }

    private static Codebook categories(List<String> names) {
        Vec entries = new Vec(DataType.STRING, names.size());
        entries.clearText();
        for (int code = 0; code < names.size(); code++) {
            entries.set(code, names.get(code));
        }
        return new Codebook(entries, names.size());
    }

    LimitException tooMany(String things, String integers) {
        return new LimitException("the column " + Quoting.quote(column) + " has " + things + ", which is too many for "
                + type + "; cast it to a type with wider " + integers);
    }

    Storage storage() {
        return storage;
    }

    List<Coding> parts() {
        return parts;
    }

    ChildValues children() {
        return children;
    }

    /// The values, or their codes if the field has a dictionary.
    Vec encode(Vec values, int count) {
        return encoder == null ? values : encoder.encode(values, count);
    }
}
