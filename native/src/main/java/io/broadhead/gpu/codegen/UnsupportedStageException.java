package io.broadhead.gpu.codegen;

import io.broadhead.expr.DataType;

/// Says, in a few words for `explain()`, why no GPU can run a stage.
public final class UnsupportedStageException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public UnsupportedStageException(String reason) {
        super(reason, null, false, false);
    }

    /// Refuses something, such as `the column "x"`, for its type.
    public static UnsupportedStageException ofType(String what, DataType type) {
        return new UnsupportedStageException(what + " has the type " + type + ", which only the CPU handles");
    }
}
