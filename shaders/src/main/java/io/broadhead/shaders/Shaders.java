package io.broadhead.shaders;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// The files of GPU source. A device's compiler gets one text, so their `#include "file.h"` lines are resolved here.
public final class Shaders {
    private static final Pattern INCLUDE = Pattern.compile("^#include \"([\\w/.]+)\"$", Pattern.MULTILINE);
    private static final Map<String, String> FILES = new ConcurrentHashMap<>();

    private Shaders() {}

    /// The lines that include these files, such as `sort/radix.h`.
    public static String include(String... files) {
        return Stream.of(files).map(file -> "#include \"" + file + "\"\n").collect(Collectors.joining());
    }

    /// The code with each file that it includes in the place where it is first named.
    public static String expand(String code) {
        return expand("generated", code, new HashSet<>());
    }

    /// The `#line` markers make a compiler's messages name the file.
    private static String expand(String name, String code, Set<String> included) {
        return marker(1, name) + "\n"
                + INCLUDE.matcher(code).replaceAll(line -> {
                    String file = line.group(1);
                    if (!included.add(file)) {
                        return "";
                    }
                    long next = code.substring(0, line.end()).lines().count() + 1;
                    String text = expand(file, FILES.computeIfAbsent(file, Shaders::read), included);
                    return Matcher.quoteReplacement(text + marker(next, name));
                });
    }

    private static String marker(long line, String name) {
        return "#line " + line + " \"" + name + "\"";
    }

    private static String read(String file) {
        try (InputStream source = requireNonNull(Shaders.class.getResourceAsStream(file), file)) {
            return new String(source.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
