package io.broadhead.engine.kernel;

/// Where a loop's argument comes from.
sealed interface Binding {
    record Fixed(Object value) implements Binding {}

    /// One of the arrays of an input's [Vec].
    record Input(int column, Part part) implements Binding {}

    record Target(int index) implements Binding {}

    /// An array that carries a value from the loop that computes it to later ones.
    record Spill(int index, Cell cell) implements Binding {}

    /// A [TextBuffer] for strings that are only steps towards a result.
    record Scratch(int index) implements Binding {}

    enum Part {
        VALIDITY,
        /// Boolean values as marks.
        FLAGS,
        INTS,
        LONGS,
        HIGHS,
        IN_PLACE,
        BYTES,
        /// The list of the buffers that views in place point into.
        BUFFERS
    }
}
