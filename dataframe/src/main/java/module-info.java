import org.jspecify.annotations.NullMarked;

/// Series, frames and lazy queries. A program requires this module alone.
@NullMarked
module io.broadhead {
    requires transitive io.broadhead.expr;
    requires io.broadhead.io;
    requires io.broadhead.engine;

    exports io.broadhead;
}
