package io.broadhead.engine.memory;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import io.broadhead.expr.LimitException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;

/// Memory from the operating system, uninitialized. Large buffers are mappings of their own, so that they lie on whole
/// pages, which a GPU can wrap, and so that freeing one really gives it back.
@SuppressWarnings("restricted")
final class SystemMemory {
    /// The size from which a buffer is mapped.
    static final long LARGE = 64 << 10;

    private static final long HUGE_PAGE = 2 << 20;
    private static final String OS = System.getProperty("os.name");
    private static final boolean LINUX = OS.startsWith("Linux");
    private static final boolean MAPS = LINUX || OS.startsWith("Mac");

    private static final int PROT_READ_WRITE = 0x3;
    private static final int MAP_PRIVATE_ANONYMOUS = LINUX ? 0x22 : 0x1002;
    private static final int MADV_HUGEPAGE = 14;

    /// Every function here is called through this one shape, since each new shape costs milliseconds to link. On
    /// the 64-bit calling conventions they all take integer registers, and ignore those that they do not need.
    private static final MethodHandle CALL = Linker.nativeLinker()
            .downcallHandle(
                    FunctionDescriptor.of(JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG));

    private static final MemorySegment MALLOC = symbol("malloc", true);
    private static final MemorySegment FREE = symbol("free", true);
    private static final MemorySegment MMAP = symbol("mmap", MAPS);
    private static final MemorySegment MUNMAP = symbol("munmap", MAPS);
    private static final MemorySegment MADVISE = symbol("madvise", LINUX);

    private SystemMemory() {}

    private static MemorySegment symbol(String name, boolean exists) {
        return exists ? Linker.nativeLinker().defaultLookup().findOrThrow(name) : MemorySegment.NULL;
    }

    static long allocate(long size) {
        boolean mapped = MAPS && size >= LARGE;
        long address = mapped
                ? call(MMAP, 0, size, PROT_READ_WRITE, MAP_PRIVATE_ANONYMOUS, -1)
                : call(MALLOC, size, 0, 0, 0, 0);
        if (address == 0 || address == -1) {
            throw new LimitException("the operating system refused " + MemoryBudget.format(size) + " of memory");
        }
        if (LINUX && size >= HUGE_PAGE) {
            var _ = call(MADVISE, address, size, MADV_HUGEPAGE, 0, 0);
        }
        return address;
    }

    static void free(long address, long size) {
        var _ = call(MAPS && size >= LARGE ? MUNMAP : FREE, address, size, 0, 0, 0);
    }

    static MemorySegment at(long address, long size) {
        return MemorySegment.ofAddress(address).reinterpret(size);
    }

    /// A segment that runs `release` once it and all its slices are unreachable.
    static MemorySegment collected(long address, long size, Runnable release) {
        return MemorySegment.ofAddress(address).reinterpret(size, Arena.ofAuto(), _ -> release.run());
    }

    private static long call(MemorySegment function, long a, long b, long c, long d, long e) {
        try {
            return (long) CALL.invokeExact(function, a, b, c, d, e, 0L);
        } catch (RuntimeException | Error unchecked) {
            throw unchecked;
        } catch (Throwable impossible) {
            throw new LinkageError("a C function threw", impossible);
        }
    }
}
