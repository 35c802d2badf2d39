import org.jspecify.annotations.NullMarked;

/// Types, the expression DSL, the function catalog and the s-expression grammar.
@NullMarked
module io.broadhead.expr {
    requires transitive org.jspecify;

    exports io.broadhead.expr;
    exports io.broadhead.expr.body to
            io.broadhead.io,
            io.broadhead.engine,
            io.broadhead.gpu;
    exports io.broadhead.expr.catalog to
            io.broadhead.lazy,
            io.broadhead.engine,
            io.broadhead.gpu,
            io.broadhead.io;
    exports io.broadhead.expr.grammar to
            io.broadhead.lazy,
            io.broadhead.engine,
            io.broadhead.io,
            io.broadhead.gpu,
            io.broadhead;
    exports io.broadhead.expr.regex to
            io.broadhead.engine;
    exports io.broadhead.expr.text to
            io.broadhead.io,
            io.broadhead.engine;
    exports io.broadhead.expr.scalar to
            io.broadhead.lazy,
            io.broadhead.engine,
            io.broadhead.io,
            io.broadhead.gpu,
            io.broadhead;
    exports io.broadhead.expr.time to
            io.broadhead.io,
            io.broadhead.lazy,
            io.broadhead.engine,
            io.broadhead.gpu,
            io.broadhead;
    exports io.broadhead.expr.typed to
            io.broadhead.lazy,
            io.broadhead.engine,
            io.broadhead.io,
            io.broadhead.gpu;
}
