/// What an expression does to one row, as straight-line code over primitives.
///
/// [io.broadhead.expr.scalar.Lowering] spells out nulls and failures as ordinary Boolean operations. The CPU and GPU
/// code generators therefore know nothing about any function, and constant folding is lowering with constant inputs.
package io.broadhead.expr.scalar;
