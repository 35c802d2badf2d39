package io.broadhead.gpu.table;

import io.broadhead.expr.scalar.Words;
import io.broadhead.gpu.runtime.Argument;
import io.broadhead.gpu.runtime.Buffer;
import io.broadhead.gpu.runtime.Work;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/// A buffer that string views point into.
///
/// @param host the same bytes in the host's memory, which a result shares, or null if the device made them
public record Text(Buffer bytes, long size, @Nullable MemorySegment host) implements Argument {
    public static Text of(Work work, MemorySegment host) {
        return new Text(work.wrap(host), host.byteSize(), host);
    }

    @Override
    public void writeTo(Words words) {
        words.address(bytes);
    }
}
