package io.broadhead.engine.kernel;

/// A generated loop.
interface Loop {
    /// Runs on the rows from `from` up to `to`, and gives the row at which it exited, or else `to`.
    int run(Object[] arguments, int from, int to);
}
