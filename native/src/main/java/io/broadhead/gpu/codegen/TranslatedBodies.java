package io.broadhead.gpu.codegen;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.broadhead.expr.body.CpuOnly;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// The functions that the build translated from `io.broadhead.expr.body`.
final class TranslatedBodies {
    private static final Pattern NAME = Pattern.compile("\\b[A-Z]\\w*_[A-Z]*(?=\\()");

    /// Each function's text by its name, callees first.
    private static final Map<String, String> FUNCTIONS = read();

    private TranslatedBodies() {}

    private static Map<String, String> read() {
        try (InputStream file = requireNonNull(TranslatedBodies.class.getResourceAsStream("bodies.h"), "bodies.h")) {
            Map<String, String> functions = new LinkedHashMap<>();
            Pattern.compile("//@ ")
                    .splitAsStream(new String(file.readAllBytes(), UTF_8))
                    .skip(1)
                    .forEach(function -> {
                        int end = function.indexOf('\n');
                        functions.put(function.substring(0, end), function.substring(end + 1));
                    });
            return functions;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /// @throws UnsupportedStageException if the body runs only on the CPU
    static void check(Method body) {
        CpuOnly cpuOnly = body.getDeclaringClass().getAnnotation(CpuOnly.class);
        if (cpuOnly != null) {
            throw new UnsupportedStageException(cpuOnly.value());
        }
    }

    /// The class, the method and a letter for each parameter, such as `Floats_add_DD`.
    static String name(Method body) {
        return body.getDeclaringClass().getSimpleName() + "_" + body.getName() + "_"
                + Stream.of(body.getParameterTypes())
                        .map(type -> type.isArray() ? "A" : type.descriptorString())
                        .collect(joining());
    }

    /// The text of every function that `code` calls, directly or not.
    static String calledBy(String code) {
        List<String> calls = callsIn(code);
        Map<String, Inlining.Body> called = new HashMap<>();
        collect(calls, called);
        List<Inlining.Body> bodies = FUNCTIONS.keySet().stream()
                .flatMap(name -> Stream.ofNullable(called.get(name)))
                .toList();
        Set<String> outOfLine = Inlining.outOfLine(bodies, calls);
        return bodies.stream()
                .map(Inlining.Body::name)
                .map(name -> outOfLine.contains(name) ? text(name).replace("FUNCTION ", "OUT_OF_LINE ") : text(name))
                .collect(joining());
    }

    private static void collect(List<String> calls, Map<String, Inlining.Body> called) {
        for (String name : calls) {
            if (!called.containsKey(name)) {
                Inlining.Body body = body(name);
                called.put(name, body);
                collect(body.calls(), called);
            }
        }
    }

    /// The translator writes each operation as a call or within parentheses.
    private static Inlining.Body body(String name) {
        String statements = text(name).substring(text(name).indexOf(name + "(") + name.length());
        return new Inlining.Body(name, statements.chars().filter(c -> c == '(').count(), callsIn(statements));
    }

    private static String text(String name) {
        return requireNonNull(FUNCTIONS.get(name));
    }

    private static List<String> callsIn(String code) {
        return NAME.matcher(code)
                .results()
                .map(MatchResult::group)
                .filter(FUNCTIONS::containsKey)
                .toList();
    }
}
