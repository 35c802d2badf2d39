/// The scalar bodies of the catalog's functions: static methods over primitives and byte ranges.
///
/// Generated CPU loops call them and the build translates the same source for the GPUs, so they stay inside the
/// translator's subset of Java unless marked [io.broadhead.expr.body.CpuOnly].
///
/// A body runs on every row of a batch, including rows that are null or about to fail, so it never throws. A
/// separate predicate says whether its result stands. Every integer arrives as a `long`, sign- or zero-extended.
package io.broadhead.expr.body;
