package io.broadhead.engine.kernel;

import java.util.List;

/// The compiled form of a kernel: loops that run one after another on a batch, then reductions.
///
/// Every exit comes before every effect, so the row at which a program stops has left no trace.
record Program(List<Part> parts, List<Tail> tails, int spills, int scratches) {
    record Part(Loop loop, List<Binding> arguments) {}

    record Tail(Binding values, Effect.Bulk effect) {}
}
