package io.broadhead.gpu.runtime;

/// What a device says of itself.
///
/// @param compiler its version and options, which with the name decide the machine code that a source gives
/// @param unified whether kernels read the host's memory in place
/// @param memoryBytes all of a discrete GPU's memory, or as much as Metal recommends
/// @param processors its multiprocessors, or 0 on Metal, which does not tell
/// @param threadsPerBatch the most threads for one command buffer, since macOS kills one that runs long
public record DeviceFacts(
        String name,
        String compiler,
        boolean unified,
        long memoryBytes,
        long largestBufferBytes,
        int processors,
        long threadsPerBatch) {
    /// One line for a person to read.
    public String describe() {
        return "%s, %s MiB of %s memory, %s"
                .formatted(name, memoryBytes >> 20, unified ? "unified" : "its own", compiler);
    }
}
