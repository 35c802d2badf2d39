package io.broadhead.lazy.scan;

import io.broadhead.expr.Scalar;
import io.broadhead.expr.typed.Term;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/// A column, or a field within it at any depth. Lists on the way add no name.
///
/// @param names the column's, then that of each field in turn
public record FieldPath(List<String> names) {
    public FieldPath {
        names = List.copyOf(names);
    }

    public static FieldPath of(String column) {
        return new FieldPath(List.of(column));
    }

    /// What a term reads, if it only reads a column or a field of one.
    public static Optional<FieldPath> of(Term term) {
        return switch (term) {
            case Term.Column column -> Optional.of(of(column.name()));
            case Term.Apply apply
            when apply.is("struct_field") && apply.arguments().getLast() instanceof Term.Constant(Scalar name) ->
                of(apply.arguments().getFirst()).map(struct -> struct.then(List.of(name.asString())));
            default -> Optional.empty();
        };
    }

    /// Each column or field that a term uses whole.
    public static Stream<FieldPath> allIn(Term term) {
        return of(term).map(Stream::of)
                .orElseGet(() -> term instanceof Term.Apply apply
                        ? apply.arguments().stream().flatMap(FieldPath::allIn)
                        : Stream.empty());
    }

    public String column() {
        return names.getFirst();
    }

    /// The names after the column's.
    public List<String> fields() {
        return names.subList(1, names.size());
    }

    /// The path to a field within this one.
    public FieldPath then(List<String> fields) {
        return new FieldPath(Stream.concat(names.stream(), fields.stream()).toList());
    }
}
