package io.broadhead.gpu.codegen;

import io.broadhead.expr.catalog.Supplied;
import io.broadhead.expr.typed.Term;
import java.util.Optional;

/// The body of a term whose value a hand-written function finds in device memory:
///
///     Cell look_up(GLOBAL const STRUCT& input, Layout result, uint features, PRIVATE Cell* arguments, uint count)
///
/// The term fails where an argument does, and the function then gets a null for that one.
public interface Lookup extends Supplied {
    /// The lookup of which a term is a call, if it is one.
    static Optional<Lookup> of(Term term) {
        return term instanceof Term.Apply call && call.function().body() instanceof Lookup lookup
                ? Optional.of(lookup)
                : Optional.empty();
    }

    /// The file that defines the function and its struct.
    String header();

    /// The name of the struct, which ends in a word for the number of its first text.
    String struct();

    @Override
    default boolean canFail() {
        return false;
    }

    @Override
    default String describe() {
        return struct();
    }
}
