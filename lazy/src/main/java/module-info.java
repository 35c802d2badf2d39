import org.jspecify.annotations.NullMarked;

/// Lazy plans, their JSON form and the optimizer.
@NullMarked
module io.broadhead.lazy {
    requires transitive io.broadhead.expr;
    requires com.fasterxml.jackson.databind;

    exports io.broadhead.lazy.optimizer to
            io.broadhead.engine,
            io.broadhead.io;
    exports io.broadhead.lazy.plan to
            io.broadhead;
    exports io.broadhead.lazy.scan to
            io.broadhead.engine,
            io.broadhead.io,
            io.broadhead,
            io.broadhead.gpu;
    exports io.broadhead.lazy.step to
            io.broadhead.engine,
            io.broadhead.gpu,
            io.broadhead;
}
