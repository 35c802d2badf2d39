package io.broadhead.engine.kernel;

/// A generated loop.
interface Loop {
    /// Runs on the rows from `from` up to `to`, and gives the row at which it exited, or else `to`. Only
    /// the loops of a wide [Variant] may be given a `from` other than 0.
    int run(Object[] arguments, int from, int to);
}
