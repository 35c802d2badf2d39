import org.jspecify.annotations.NullMarked;

/// Reads and writes Parquet, Arrow IPC, CSV and JSON.
@NullMarked
module io.broadhead.io {
    requires transitive io.broadhead.engine;
    requires aircompressor.v3;
    requires dec;
    requires org.apache.arrow.format;
    requires parquet.format.structures;

    exports io.broadhead.io to
            io.broadhead;
    exports io.broadhead.io.format to
            io.broadhead;
    exports io.broadhead.io.parquet to
            io.broadhead;
    exports io.broadhead.io.parquet.write to
            io.broadhead;
    exports io.broadhead.io.csv to
            io.broadhead;
    exports io.broadhead.io.json to
            io.broadhead;
    exports io.broadhead.io.ipc to
            io.broadhead;
    exports io.broadhead.io.dataset to
            io.broadhead;
}
