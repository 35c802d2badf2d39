// What Java asks of a GPU. Every failure is a std::exception, which reaches Java as a DeviceException.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace broadhead {

// Anything to which Java holds a handle.
class Resource {
public:
    Resource() = default;
    Resource(const Resource&) = delete;
    Resource& operator=(const Resource&) = delete;
    virtual ~Resource() = default;
};

// DeviceFacts.java says what each means.
struct Facts {
    std::string name;
    std::string compiler;
    bool unified;
    uint64_t memoryBytes;
    uint64_t largestBufferBytes;
    int processors;
    uint64_t threadsPerBatch;
};

// Few enough that the slowest kernels end before the system stops them, and enough to make the gaps between batches
// small.
constexpr uint64_t kThreadsPerBatch = uint64_t{1} << 26;

// Java checks every range, and neither reads, writes nor releases what a submitted dispatch uses.
class Buffer : public Resource {
public:
    // Begins a use of its first `bytes`, and gives the pointer by which kernels reach them. Whatever an earlier use
    // wrote may be lost.
    virtual uint64_t lend(size_t bytes) = 0;
};

class Kernel : public Resource {};

// Compiled source. It outlives its kernels.
class Program : public Resource {
public:
    virtual std::unique_ptr<Kernel> kernel(const std::string& name) = 0;
};

// A range of a buffer that holds a kernel's struct of arguments.
struct Arguments {
    Buffer* buffer;
    size_t offset;
    size_t bytes;
};

// Some of the threadgroups of a kernel's grid.
struct Dispatch {
    Kernel* kernel;
    uint32_t firstGroup;
    uint32_t groups;
    uint32_t threadsPerGroup;
    Arguments arguments;
};

// Work that runs in order. One thread at a time calls a queue.
class Queue : public Resource {
public:
    // Later dispatches see the bytes. `from` may change as soon as this returns.
    virtual void write(Buffer& to, size_t offset, const void* from, size_t bytes) = 0;

    // It is called only on a queue that has finished.
    virtual void read(Buffer& from, size_t offset, void* to, size_t bytes) = 0;

    // Starts a batch of dispatches, which run one after another and reach only the `used` buffers.
    virtual void submit(const std::vector<Dispatch>& dispatches, const std::vector<Buffer*>& used) = 0;

    // Waits for all that was written or submitted. Even if it throws, nothing runs afterwards.
    virtual void finish() = 0;
};

// Any thread may call a device, and several may at once. It outlives all that it makes.
class Device : public Resource {
public:
    virtual Facts describe() = 0;

    // Null if there is no room. `bytes` is never zero.
    virtual std::unique_ptr<Buffer> allocate(size_t bytes) = 0;

    // Host memory for kernels to read in place, or null if they cannot. It outlives the buffer.
    virtual std::unique_ptr<Buffer> wrap(const void* /*memory*/, size_t /*bytes*/) { return nullptr; }

    // Also tries to save the machine code in the new file `image`, unless that is empty.
    virtual std::unique_ptr<Program> compile(const std::string& source, const std::string& image) = 0;

    // The same program from what `compile` saved. The file is not needed afterwards.
    virtual std::unique_ptr<Program> load(const std::string& source, const std::string& image) = 0;

    virtual std::unique_ptr<Queue> queue() = 0;
};

// Opens this library's device if it speaks `api`, which is "METAL" or "CUDA". Only the emulator reads `pose`.
std::unique_ptr<Device> openDevice(const std::string& api, const std::string& pose);

}  // namespace broadhead
