package io.broadhead.io.ipc;

import java.lang.foreign.MemorySegment;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A record batch whose metadata has been read, and whose buffers have not.
record StoredBatch(int rows, List<Array> arrays) {
    interface Fetch {
        /// Fills the whole of `target`.
        void read(long offset, MemorySegment target);
    }

    /// The body of a message.
    ///
    /// @param inPlace all of it, where it is in memory or mapped
    record Body(long length, Fetch fetch, @Nullable MemorySegment inPlace) {
        static Body of(MemorySegment bytes) {
            return new Body(bytes.byteSize(), (at, to) -> MemorySegment.copy(bytes, at, to, 0, to.byteSize()), bytes);
        }

        void read(long offset, MemorySegment target) {
            fetch.read(offset, target);
        }
    }

    /// A range of the body.
    record Buffer(long offset, long length) {}

    /// @param buffers what the field's storage calls for
    record Array(
            ArrowField field,
            int rows,
            long nullCount,
            List<Buffer> buffers,
            Body body,
            BufferCodec codec,
            @Nullable Entries dictionary,
            List<Array> children) {
        /// Whether its buffers can be used where they lie.
        boolean isInPlace() {
            return codec == BufferCodec.NONE && body.inPlace != null;
        }
    }
}
