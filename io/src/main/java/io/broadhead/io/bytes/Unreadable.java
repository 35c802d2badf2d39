package io.broadhead.io.bytes;

import io.broadhead.expr.BroadheadException;
import io.broadhead.expr.FileException;
import io.broadhead.expr.QueryCancelledException;
import io.broadhead.expr.grammar.Quoting;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.ClosedByInterruptException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/// Why some bytes cannot be read. Decoders do not know where their bytes came from, so the caller that does
/// turns this into a [FileException].
public final class Unreadable extends RuntimeException {
    private static final long serialVersionUID = 1;

    public interface Reading<T> {
        T run() throws IOException;
    }

    public Unreadable(String cause) {
        super(cause);
    }

    public static Unreadable damaged(String symptom) {
        return new Unreadable("it is damaged: " + symptom);
    }

    /// Names a feature by a noun that can follow "it uses".
    public static Unreadable unsupported(String feature) {
        return new Unreadable("it uses " + feature + ", which is not read yet");
    }

    public static Unreadable unsupportedType(String column, String type) {
        return new Unreadable(
                "its column " + Quoting.quote(column) + " has the type " + type + ", which is not read yet");
    }

    /// Raises [#damaged] unless the condition holds. The JIT does not inline an exception's methods, so a loop over
    /// values tests for itself.
    public static void check(boolean condition, String symptom) {
        if (!condition) {
            throw damaged(symptom);
        }
    }

    /// Raises [#damaged] unless a part of the metadata is there.
    public static <T> T present(@Nullable T part, String symptom) {
        if (part == null) {
            throw damaged(symptom);
        }
        return part;
    }

    public static <T> T guard(Path file, Reading<T> reading) {
        return guard(Quoting.quote(file.toString()), reading);
    }

    public static <T> T guard(String subject, Reading<T> reading) {
        try {
            return reading.run();
        } catch (IOException | RuntimeException e) {
            throw explain(subject, e);
        }
    }

    /// The error for the user. The libraries that parse metadata and decompress report bad bytes by whatever
    /// unchecked exception they run into, so any such exception counts as damage.
    public static BroadheadException explain(String subject, Exception error) {
        if (error instanceof BroadheadException explained) {
            return explained;
        }
        if (error instanceof ClosedByInterruptException) {
            return QueryCancelledException.interrupted();
        }
        String cause = switch (error) {
            case Unreadable _ -> error.getMessage();
            case IOException system -> SystemErrors.describe(system);
            case UncheckedIOException unchecked
            when unchecked.getCause() instanceof IOException system -> SystemErrors.describe(system);
            default -> "it is damaged: " + error;
        };
        return new FileException("cannot read " + subject + ": " + cause, error);
    }
}
