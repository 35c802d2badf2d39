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

// Java checks every range, and neither reads nor writes what a running dispatch uses.
class Buffer : public Resource {
public:
    // The pointer by which kernels reach its first byte.
    virtual uint64_t address() = 0;
    virtual void read(size_t offset, void* to, size_t bytes) = 0;
    virtual void write(size_t offset, const void* from, size_t bytes) = 0;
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

struct Dispatch {
    Kernel* kernel;
    uint32_t groups;
    uint32_t threadsPerGroup;
    Arguments arguments;
};

// Any thread may call a device, and several may at once.
class Device : public Resource {
public:
    virtual std::string describe() = 0;

    // The contents are undefined. `bytes` is never zero.
    virtual std::unique_ptr<Buffer> allocate(size_t bytes) = 0;

    // Host memory for kernels to read: in place where the device can, and else a copy. It outlives the buffer.
    virtual std::unique_ptr<Buffer> wrap(const void* memory, size_t bytes) {
        auto copy = allocate(bytes);
        copy->write(0, memory, bytes);
        return copy;
    }

    virtual std::unique_ptr<Program> compile(const std::string& source) = 0;

    // Runs the dispatches one after another, and returns when the last has ended. They reach only the `used` buffers.
    virtual void run(const std::vector<Dispatch>& dispatches, const std::vector<Buffer*>& used) = 0;
};

// Opens this library's device if it speaks `api`, which is "METAL" or "CUDA". `folder` is where the library lies.
std::unique_ptr<Device> openDevice(const std::string& api, const std::string& folder);

}  // namespace broadhead
