package io.broadhead.gpu.sort;

import io.broadhead.gpu.codegen.Shader;
import io.broadhead.gpu.runtime.Argument;
import java.util.List;

/// One of the unsigned 64-bit words that a key becomes, as `KeyWord` in `sort/fields.h`. Rows order by the words in
/// turn.
record KeyWord(SortKey key, Part part) implements Argument {
    static final Shader KERNELS = Shader.file("sort/fields.h");

    /// How much of a string its words hold.
    static final int TEXT_BYTES = 2 * Long.BYTES;

    enum Part {
        NULLS,
        FIRST,
        SECOND,
        LENGTH
    }

    /// The word that parts a key's nulls from its values, unless it can have none.
    static List<KeyWord> ofNulls(SortKey key) {
        return key.column().mayHaveNulls() ? List.of(new KeyWord(key, Part.NULLS)) : List.of();
    }

    static List<KeyWord> ofValues(SortKey key) {
        List<Part> parts = switch (key.layout()) {
            case BIT, BYTE, SHORT, INT, LONG -> List.of(Part.FIRST);
            case WIDE -> List.of(Part.FIRST, Part.SECOND);
            case VIEW -> List.of(Part.FIRST, Part.SECOND, Part.LENGTH);
            case LIST, STRUCT -> throw new IllegalArgumentException("a sort key must be flat");
        };
        return parts.stream().map(part -> new KeyWord(key, part)).toList();
    }

    @Override
    public void writeTo(Words words) {
        key.writeTo(words);
        words.word(part.ordinal());
    }
}
