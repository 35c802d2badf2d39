package io.broadhead.gpu.codegen;

import io.broadhead.engine.column.Layout;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Schema;
import io.broadhead.expr.grammar.Quoting;
import io.broadhead.expr.typed.Term;
import java.util.Collection;

/// Says, in a few words for `explain()`, why no GPU can run a stage.
public final class UnsupportedStageException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public UnsupportedStageException(String reason) {
        super(reason, null, false, false);
    }

    /// Refuses something, such as `a key`, if its type is nested.
    public static void requireFlat(String what, DataType type) {
        if (Layout.of(type).isNested()) {
            throw new UnsupportedStageException(what + " has the type " + type + ", which only the CPU handles");
        }
    }

    /// Refuses an operation that reads a nested column. Any column may be carried along.
    public static void requireFlat(Term.Column column) {
        requireFlat("the column " + Quoting.quote(column.name()), column.type());
    }

    /// The same for the columns of these names.
    public static void requireFlat(Schema schema, Collection<String> names) {
        names.forEach(name -> requireFlat(new Term.Column(name, schema.dtype(name))));
    }
}
