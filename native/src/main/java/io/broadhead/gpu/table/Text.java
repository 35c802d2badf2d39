package io.broadhead.gpu.table;

import io.broadhead.expr.scalar.Words;
import io.broadhead.gpu.runtime.Argument;
import io.broadhead.gpu.runtime.Buffer;
import io.broadhead.gpu.runtime.Work;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import org.jspecify.annotations.Nullable;

/// A buffer that string views point into.
///
/// @param host the same bytes in the host's memory, which a result shares, or null if the device made them
public record Text(Buffer bytes, long size, @Nullable MemorySegment host) implements Argument {
    /// Keeps the place of a buffer that no view points into.
    public static final Text NONE = new Text(Buffer.NONE, 0, MemorySegment.NULL);

    /// Bytes that only this work reads.
    public static Text of(Work work, MemorySegment host) {
        return new Text(work.wrap(host), host.byteSize(), host);
    }

    /// Bytes that never change, and that later queries may read too.
    public static Text constant(Work work, byte[] bytes) {
        return work.resident(
                bytes, Text.class, () -> of(work, Arena.ofAuto().allocateFrom(ValueLayout.JAVA_BYTE, bytes)));
    }

    @Override
    public void writeTo(Words words) {
        words.address(bytes);
    }
}
