package io.broadhead.io.ipc;

import java.lang.foreign.MemorySegment;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A record batch whose metadata has been read, and whose buffers have not.
record StoredBatch(int rows, List<Array> arrays) {
    /// The body of a message.
    interface Body {
        /// Fills the whole of `target`.
        void read(long offset, MemorySegment target);
    }

    /// A range of the body.
    record Buffer(long offset, long length) {}

    /// @param buffers what the field's storage calls for
    /// @param codec one of Arrow's compression types, if the buffers are compressed
    record Array(
            ArrowField field,
            int rows,
            long nullCount,
            List<Buffer> buffers,
            Body body,
            @Nullable Byte codec,
            @Nullable Entries dictionary,
            List<Array> children) {}
}
