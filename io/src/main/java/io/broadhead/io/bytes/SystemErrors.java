package io.broadhead.io.bytes;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;

/// Puts the operating system's errors into words.
public final class SystemErrors {
    private SystemErrors() {}

    public static String describe(IOException error) {
        return switch (error) {
            case NoSuchFileException _ -> "there is no such file";
            case AccessDeniedException _ -> "permission is denied";
            case FileSystemException system when system.getReason() != null -> system.getReason();
            default -> Objects.requireNonNullElseGet(error.getMessage(), error::toString);
        };
    }
}
