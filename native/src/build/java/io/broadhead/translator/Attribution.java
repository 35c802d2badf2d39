package io.broadhead.translator;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import java.nio.file.Path;
import java.util.Locale;
import javax.lang.model.element.Element;
import javax.lang.model.type.TypeMirror;

/// What javac knows of the trees of one file.
record Attribution(Trees trees, CompilationUnitTree unit) {
    Element element(Tree tree) {
        return trees.getElement(TreePath.getPath(unit, tree));
    }

    Type type(Tree tree) {
        return type(trees.getTypeMirror(TreePath.getPath(unit, tree)), tree);
    }

    Type type(TypeMirror mirror, Tree where) {
        return Type.of(mirror).orElseThrow(() -> reject(where, "the type " + mirror));
    }

    /// The file and line, as a `#line` directive takes them.
    String position(Tree tree) {
        return line(tree) + " \"" + Path.of(unit.getSourceFile().getName()).getFileName() + "\"";
    }

    UntranslatableException reject(Tree tree, String what) {
        return new UntranslatableException(unit.getSourceFile().getName() + ":" + line(tree) + ": " + what
                + " cannot run on a GPU. Rewrite it, or move the method to a class marked @CpuOnly.");
    }

    UntranslatableException reject(Tree tree) {
        return reject(
                tree, "this " + tree.getKind().name().toLowerCase(Locale.ROOT).replace('_', ' '));
    }

    private long line(Tree tree) {
        return unit.getLineMap().getLineNumber(trees.getSourcePositions().getStartPosition(unit, tree));
    }
}
