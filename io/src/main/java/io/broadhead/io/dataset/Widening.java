package io.broadhead.io.dataset;

import io.broadhead.expr.DataType;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.Schema;
import io.broadhead.expr.catalog.Catalog;
import io.broadhead.expr.typed.Term;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/// Finds the type in which two files' versions of a column meet. The strict cast to it changes no value, and raises
/// for the few that it cannot hold.
final class Widening {
    private static final DataType ANY_INTEGER = DataType.decimal(20, 0);

    private final boolean missingFields;

    /// @param missingFields whether a struct may lack fields that the other has
    Widening(boolean missingFields) {
        this.missingFields = missingFields;
    }

    Optional<DataType> of(DataType first, DataType second) {
        if (first.equals(second) || second.equals(DataType.NULL)) {
            return Optional.of(first);
        }
        if (first.equals(DataType.NULL)) {
            return Optional.of(second);
        }
        DataType a = first.decoded();
        DataType b = second.decoded();
        if (a.equals(b)) {
            return Optional.of(a);
        }
        if (a instanceof DataType.Nested x && b instanceof DataType.Nested y) {
            return nested(x, y);
        }
        return unlike(a, b).or(() -> unlike(b, a)).or(() -> promoted(a, b));
    }

    /// The pairs for which the rules of expressions give no type, or one that loses digits.
    private static Optional<DataType> unlike(DataType a, DataType b) {
        return Optional.ofNullable(
                switch (a) {
                    case DataType.Floating _ when b instanceof DataType.Floating -> DataType.FLOAT64;
                    case DataType.Floating _
                    when b instanceof DataType.Int integer -> integer.bits() <= 16 ? a : DataType.FLOAT64;
                    case DataType.Int(int bits, boolean signed)
                    when bits == 64 && !signed && b instanceof DataType.Int other && other.signed() -> ANY_INTEGER;
                    case DataType.Categories _
                    when b instanceof DataType.Categories || b instanceof DataType.Text -> DataType.STRING;
                    case DataType.Binary _ when b instanceof DataType.Text -> a;
                    default -> null;
                });
    }

    /// No type holds both floats and decimals.
    private static Optional<DataType> promoted(DataType a, DataType b) {
        try {
            return Optional.of(Catalog.call("coalesce", new Term.Column("a", a), new Term.Column("b", b))
                            .type())
                    .filter(type -> !(type instanceof DataType.Floating));
        } catch (InvalidQueryException _) {
            return Optional.empty();
        }
    }

    private Optional<DataType> nested(DataType.Nested a, DataType.Nested b) {
        if (a instanceof DataType.StructOf(Schema x) && b instanceof DataType.StructOf(Schema y)) {
            return struct(x, y);
        }
        if (a.getClass() != b.getClass() || a instanceof DataType.UnionOf) {
            return Optional.empty();
        }
        return of(a.children().getFirst(), b.children().getFirst()).map(part -> a.withChildren(List.of(part)));
    }

    /// Fields go by their names, of which the two must share one.
    private Optional<DataType> struct(Schema a, Schema b) {
        List<String> names =
                Stream.concat(a.names().stream(), b.names().stream()).distinct().toList();
        boolean alike = names.size() == a.size() && names.size() == b.size();
        if (!alike && (!missingFields || names.size() == a.size() + b.size())) {
            return Optional.empty();
        }
        List<DataType> types = names.stream()
                .flatMap(name -> of(typeOrNull(a, name), typeOrNull(b, name)).stream())
                .toList();
        return types.size() == names.size() ? Optional.of(DataType.struct(Schema.of(names, types))) : Optional.empty();
    }

    private static DataType typeOrNull(Schema fields, String name) {
        return fields.contains(name) ? fields.dtype(name) : DataType.NULL;
    }
}
