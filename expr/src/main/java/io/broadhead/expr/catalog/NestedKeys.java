package io.broadhead.expr.catalog;

import io.broadhead.expr.DataType;
import io.broadhead.expr.typed.Term;
import java.util.List;
import java.util.Optional;

/// Lists and structs as bytes that are equal and ordered as they are, so that everything which compares,
/// hashes or sorts strings serves them too.
///
/// Lists compare element by element, a shorter one first, and structs field by field. Within them all NaNs
/// are one value above every number, -0.0 equals 0.0, and null equals null and lies above all else.
public final class NestedKeys {
    public static final String ENCODE = "key_of";
    public static final String DECODE = "from_key";

    private static final TypeRule INTERNAL = new TypeRule("a list or a struct", 1, 1, _ -> Optional.empty());
    private static final ScalarFunction ENCODER =
            ScalarFunction.ofWords(ENCODE, "The value's key.", INTERNAL, OnVectors.NEVER_FAILS);
    private static final ScalarFunction DECODER =
            ScalarFunction.ofWords(DECODE, "The key's value.", INTERNAL, OnVectors.NEVER_FAILS);

    private NestedKeys() {}

    /// The key of a nested term, which is null where it is, and any other term itself.
    public static Term encode(Term term) {
        return term.type().decoded() instanceof DataType.Nested
                ? new Term.Apply(ENCODER, List.of(term), DataType.BINARY)
                : term;
    }

    /// Undoes [#encode] of a term of this type.
    public static Term decode(Term key, DataType type) {
        return type.decoded() instanceof DataType.Nested ? new Term.Apply(DECODER, List.of(key), type) : key;
    }
}
