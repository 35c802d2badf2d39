package io.broadhead.io;

import io.broadhead.expr.FileException;
import io.broadhead.expr.grammar.Quoting;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.FileSystemNotFoundException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.spi.FileSystemProvider;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// Turns the strings that name files into paths.
public final class Locations {
    /// One letter would be a drive.
    private static final Pattern SCHEME =
            Pattern.compile("(?i)([a-z][a-z0-9+.-]+(?=://)|file(?=:/)|jar(?=:[a-z]+:)):.*", Pattern.DOTALL);

    /// What people write in names and globs, and a URI must not hold.
    private static final Pattern UNESCAPED = Pattern.compile("[ \"#<>\\[\\]^`{|}]|%(?!\\p{XDigit}{2})");

    private static final Map<String, String> PROVIDERS = Map.of(
            "s3", "software.amazon.nio.s3:aws-java-nio-spi-for-s3",
            "gs", "com.google.cloud:google-cloud-nio",
            "azb", "com.azure:azure-storage-blob-nio",
            "http", "org.broadinstitute:http-nio",
            "https", "org.broadinstitute:http-nio",
            "sftp", "org.apache.sshd:sshd-sftp");

    private Locations() {}

    /// A string with a scheme is a URI of the file-system provider that serves that scheme. Any other is a local path.
    public static Path path(String location) {
        Matcher scheme = SCHEME.matcher(location);
        try {
            return scheme.matches() ? byUri(location, scheme.group(1).toLowerCase(Locale.ROOT)) : Path.of(location);
        } catch (InvalidPathException e) {
            throw new FileException(Quoting.quote(location) + " is not a path: " + e.getReason(), e);
        }
    }

    /// A URI may hold a password or a token, so these messages give only its scheme.
    private static Path byUri(String location, String scheme) {
        String subject = "cannot open a URI of the scheme " + Quoting.quote(scheme) + ": ";
        if (FileSystemProvider.installedProviders().stream()
                .noneMatch(provider -> provider.getScheme().equalsIgnoreCase(scheme))) {
            throw new FileException(subject + "no java.nio.file provider serves it; add one to the class path"
                    + (PROVIDERS.containsKey(scheme) ? ", such as " + PROVIDERS.get(scheme) : ""));
        }
        try {
            return Path.of(new URI(escaped(location)));
        } catch (URISyntaxException e) {
            throw new FileException(subject + e.getReason());
        } catch (FileSystemNotFoundException e) {
            throw new FileException(subject + "its file system is not open; call FileSystems.newFileSystem first", e);
        } catch (IllegalArgumentException e) {
            throw new FileException(subject + e.getMessage(), e);
        }
    }

    /// The authority stays as it is, since brackets mean something there.
    private static String escaped(String location) {
        int authority = location.indexOf("://");
        int path = authority < 0 ? 0 : location.indexOf('/', authority + "://".length());
        return path < 0
                ? location
                : location.substring(0, path)
                        + UNESCAPED
                                .matcher(location.substring(path))
                                .replaceAll(found ->
                                        "%%%02X".formatted((int) found.group().charAt(0)));
    }
}
