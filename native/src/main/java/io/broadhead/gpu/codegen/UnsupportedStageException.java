package io.broadhead.gpu.codegen;

import io.broadhead.engine.column.Layout;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Schema;
import io.broadhead.expr.grammar.Quoting;
import java.util.Collection;

/// Says, in a few words for `explain()`, why no GPU can run a stage.
public final class UnsupportedStageException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public UnsupportedStageException(String reason) {
        super(reason, null, false, false);
    }

    /// Refuses something, such as `the column "x"`, for its type.
    public static UnsupportedStageException ofType(String what, DataType type) {
        return new UnsupportedStageException(what + " has the type " + type + ", which only the CPU handles");
    }

    /// Refuses an operation that reads one of these columns, if that is nested. Any column may be carried along.
    public static void requireFlat(Schema schema, Collection<String> names) {
        for (String name : names) {
            if (Layout.of(schema.dtype(name)).isNested()) {
                throw ofType("the column " + Quoting.quote(name), schema.dtype(name));
            }
        }
    }
}
