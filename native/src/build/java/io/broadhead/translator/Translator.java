package io.broadhead.translator;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.VariableElement;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/// Translates classes of bodies from javac's attributed trees.
///
/// Each function of the output follows its callees, and starts with a line `//@ name`.
final class Translator {
    private final Map<String, MethodSource> methods = new LinkedHashMap<>();
    private final Set<String> started = new HashSet<>();
    private final Set<String> finished = new HashSet<>();
    private final StringBuilder output = new StringBuilder();

    private Translator() {}

    /// Translates every class that is not marked `@CpuOnly`. What they import must be on this JVM's class
    /// path.
    ///
    /// @throws UntranslatableException at the first construct outside the subset
    static String translate(List<Path> sources) throws IOException {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        try (StandardJavaFileManager files = compiler.getStandardFileManager(null, Locale.ROOT, UTF_8)) {
            JavacTask task = (JavacTask) compiler.getTask(
                    null, files, diagnostics, List.of("-proc:none"), null, files.getJavaFileObjectsFromPaths(sources));
            Iterable<? extends CompilationUnitTree> units = task.parse();
            var _ = task.analyze();
            for (Diagnostic<?> diagnostic : diagnostics.getDiagnostics()) {
                if (diagnostic.getKind() == Diagnostic.Kind.ERROR) {
                    throw new UntranslatableException(diagnostic.toString());
                }
            }
            Translator translator = new Translator();
            for (CompilationUnitTree unit : units) {
                translator.collect(new Attribution(Trees.instance(task), unit), unit);
            }
            translator.methods.keySet().forEach(translator::emit);
            return translator.output.toString();
        }
    }

    private void collect(Attribution source, CompilationUnitTree unit) {
        for (Tree declaration : unit.getTypeDecls()) {
            if (!(declaration instanceof ClassTree type) || isCpuOnly(source.element(type))) {
                continue;
            }
            for (Tree member : type.getMembers()) {
                switch (member) {
                    case MethodTree method
                    when source.element(method).getModifiers().contains(Modifier.STATIC) ->
                        methods.put(
                                Names.function((ExecutableElement) source.element(method)),
                                new MethodSource(source, method));
                    case MethodTree method
                    when source.element(method).getKind() == ElementKind.CONSTRUCTOR
                            || type.getKind() == Tree.Kind.ANNOTATION_TYPE -> {}
                    case VariableTree field
                    when ((VariableElement) source.element(field)).getConstantValue() != null -> {}
                    default -> throw source.reject(member, "a member other than a static method or a constant");
                }
            }
        }
    }

    private static boolean isCpuOnly(Element type) {
        return type.getAnnotationMirrors().stream()
                .anyMatch(annotation -> annotation
                        .getAnnotationType()
                        .asElement()
                        .getSimpleName()
                        .contentEquals("CpuOnly"));
    }

    private void emit(String name) {
        if (!started.add(name)) {
            return;
        }
        MethodSource method = requireNonNull(methods.get(name));
        Expressions expressions = new Expressions(method.source(), methods.keySet());
        String text = new Statements(method.source(), expressions).function(name, method.tree());
        expressions.callees().forEach((callee, call) -> {
            emit(callee);
            if (!finished.contains(callee)) {
                throw method.source().reject(call, "recursion");
            }
        });
        expressions.tables().forEach(table -> finish(Tables.reader(table), Tables.definition(table)));
        finish(name, text);
    }

    private void finish(String name, String text) {
        if (finished.add(name)) {
            output.append("//@ ").append(name).append('\n').append(text);
        }
    }

    private record MethodSource(Attribution source, MethodTree tree) {}
}
