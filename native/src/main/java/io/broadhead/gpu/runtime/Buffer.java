package io.broadhead.gpu.runtime;

import java.util.Objects;

/// Device memory from an offset on, which a kernel gets as a pointer. It lives until the [Work] that made it is
/// closed, or until the end of a [scope][Work#scoped] that made it and did not return it, unless it is among the
/// [Residents].
public final class Buffer implements Argument {
    /// The null pointer.
    public static final Buffer NONE = new Buffer(Allocation.NONE, 0);

    final Allocation allocation;
    final long offset;

    Buffer(Allocation allocation, long offset) {
        this.allocation = allocation;
        this.offset = offset;
    }

    public boolean isPresent() {
        return allocation.handle != 0;
    }

    /// What all of its allocation takes of the device's memory. Memory that is wrapped in place takes none.
    public long capacity() {
        return allocation.capacity;
    }

    /// The same memory without its first `bytes`.
    public Buffer skip(long bytes) {
        return new Buffer(allocation, offset + Objects.checkIndex(bytes, allocation.bytes - offset + 1));
    }

    @Override
    public void writeTo(Words words) {
        words.address(this);
    }
}
