package io.broadhead.io.parquet.schema;

import java.util.List;
import java.util.stream.Stream;
import org.apache.parquet.format.FieldRepetitionType;

/// What Parquet's levels mean at one place in a schema.
///
/// @param definition the least definition level at which a value here is not null
/// @param elements for each list around this place, from the outermost, the least definition level at which it has an
///     element
public record Levels(int definition, List<Integer> elements) {
    static final Levels ROOT = new Levels(0, List.of());

    /// The greatest repetition level that starts a value here. A greater one continues a list within it.
    public int repetition() {
        return elements.size();
    }

    /// The least definition level at which there is a value or a null here. A lower one stands for an empty or null
    /// list further out.
    public int existence() {
        return elements.isEmpty() ? 0 : elements.getLast();
    }

    public boolean isRepeated() {
        return !elements.isEmpty();
    }

    public boolean isNullable() {
        return definition > existence();
    }

    Levels child(FieldRepetitionType repetition) {
        return switch (repetition) {
            case REQUIRED -> this;
            case OPTIONAL -> new Levels(definition + 1, elements);
            case REPEATED ->
                new Levels(
                        definition + 1,
                        Stream.concat(elements.stream(), Stream.of(definition + 1))
                                .toList());
        };
    }
}
