package io.broadhead.gpu.codegen;

import io.broadhead.expr.DataType;
import io.broadhead.expr.typed.Term;
import org.jspecify.annotations.Nullable;

/// A column that a stage's kernels write.
///
/// @param copyOf the input column whose rows it copies as they are stored, or null if its values are computed
public record StoredColumn(String name, DataType type, Term.@Nullable Column copyOf) {}
