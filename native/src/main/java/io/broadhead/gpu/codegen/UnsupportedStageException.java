package io.broadhead.gpu.codegen;

/// Ends the writing of a stage that no GPU can run. The message is the reason that `explain()` gives.
final class UnsupportedStageException extends RuntimeException {
    private static final long serialVersionUID = 1;

    UnsupportedStageException(String reason) {
        super(reason);
    }
}
