import org.jspecify.annotations.NullMarked;

/// Hand-written GPU source.
@NullMarked
module io.broadhead.shaders {
    requires transitive org.jspecify;

    exports io.broadhead.shaders to
            io.broadhead.gpu;
}
