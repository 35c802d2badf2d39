package io.broadhead.expr;

import org.jspecify.annotations.Nullable;

/// The root of every error that Broadhead raises. The message holds the whole story, cause included.
public abstract sealed class BroadheadException extends RuntimeException
        permits ComputeException,
                DeviceException,
                FileException,
                GrammarException,
                InvalidQueryException,
                LimitException,
                QueryCancelledException {
    private static final long serialVersionUID = 1;

    BroadheadException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
