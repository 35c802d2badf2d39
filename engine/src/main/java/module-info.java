import org.jspecify.annotations.NullMarked;

/// Columns, their memory, CPU kernels, operators and scheduling.
@NullMarked
module io.broadhead.engine {
    requires transitive io.broadhead.lazy;
    requires com.fasterxml.jackson.core;
    requires jdk.management;

    uses io.broadhead.engine.device.Backend;

    exports io.broadhead.engine.aggregate.holistic to
            io.broadhead.gpu;
    exports io.broadhead.engine.aggregate to
            io.broadhead.gpu;
    exports io.broadhead.engine.device to
            io.broadhead.gpu,
            io.broadhead;
    exports io.broadhead.engine.column to
            io.broadhead.io,
            io.broadhead.gpu,
            io.broadhead;
    exports io.broadhead.engine.hash to
            io.broadhead.io;
    exports io.broadhead.engine.memory to
            io.broadhead.io,
            io.broadhead.gpu,
            io.broadhead;
    exports io.broadhead.engine.page to
            io.broadhead.io,
            io.broadhead.gpu;
    exports io.broadhead.engine.query to
            io.broadhead,
            io.broadhead.io;
    exports io.broadhead.engine.route to
            io.broadhead;
    exports io.broadhead.engine.schedule to
            io.broadhead.io,
            io.broadhead.gpu;
    exports io.broadhead.engine.text to
            io.broadhead.io;
    exports io.broadhead.engine.simd to
            io.broadhead.io;
    exports io.broadhead.engine.source to
            io.broadhead.io,
            io.broadhead;
    exports io.broadhead.engine.kernel to
            io.broadhead.io;
    exports io.broadhead.engine.partition to
            io.broadhead.io;
    exports io.broadhead.engine.sort to
            io.broadhead.io,
            io.broadhead.gpu;
    exports io.broadhead.engine.pipeline to
            io.broadhead.io,
            io.broadhead.gpu;
}
