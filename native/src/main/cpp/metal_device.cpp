// Metal, through metal-cpp. Java's threads have no autorelease pool, so whatever calls Metal opens one.
#define NS_PRIVATE_IMPLEMENTATION
#define MTL_PRIVATE_IMPLEMENTATION
#include <unistd.h>

#include <Foundation/Foundation.hpp>
#include <Metal/Metal.hpp>
#include <cstring>
#include <stdexcept>

#include "device.h"

namespace broadhead {
namespace {

NS::SharedPtr<NS::AutoreleasePool> openPool() { return NS::TransferPtr(NS::AutoreleasePool::alloc()->init()); }

NS::String* nsString(const std::string& text) { return NS::String::string(text.c_str(), NS::UTF8StringEncoding); }

[[noreturn]] void fail(const std::string& what, NS::Error* error = nullptr) {
    throw std::runtime_error(error == nullptr ? what : what + ": " + error->localizedDescription()->utf8String());
}

// The one reference that `new`, `alloc` and `copy` return. It is null where they failed.
template <typename T>
class Owned {
public:
    explicit Owned(T* object) : object_(object) {}
    Owned(const Owned&) = delete;
    Owned& operator=(const Owned&) = delete;

    ~Owned() {
        if (object_ != nullptr) {
            const auto pool = openPool();
            object_->release();
        }
    }

    T* get() const { return object_; }
    T* operator->() const { return object_; }

private:
    T* object_;
};

// The bytes of a Metal buffer from `first` on.
struct MetalBuffer final : Buffer {
    MetalBuffer(MTL::Buffer* owned, size_t skipped)
        : buffer(owned),
          first(skipped),
          contents(static_cast<char*>(owned->contents()) + skipped),
          start(owned->gpuAddress() + skipped) {}

    uint64_t address() override { return start; }

    void read(size_t offset, void* to, size_t bytes) override { std::memcpy(to, contents + offset, bytes); }

    void write(size_t offset, const void* from, size_t bytes) override { std::memcpy(contents + offset, from, bytes); }

    Owned<MTL::Buffer> buffer;
    size_t first;
    char* contents;
    uint64_t start;
};

struct MetalKernel final : Kernel {
    explicit MetalKernel(MTL::ComputePipelineState* owned) : pipeline(owned) {}

    Owned<MTL::ComputePipelineState> pipeline;
};

class MetalProgram final : public Program {
public:
    explicit MetalProgram(MTL::Library* owned) : library_(owned) {}

    std::unique_ptr<Kernel> kernel(const std::string& name) override {
        const auto pool = openPool();
        const Owned<MTL::Function> function(library_->newFunction(nsString(name)));
        if (function.get() == nullptr) {
            fail("the source has no kernel " + name);
        }
        NS::Error* error = nullptr;
        MTL::ComputePipelineState* pipeline = library_->device()->newComputePipelineState(function.get(), &error);
        if (pipeline == nullptr) {
            fail("Metal made no pipeline for " + name, error);
        }
        return std::make_unique<MetalKernel>(pipeline);
    }

private:
    Owned<MTL::Library> library_;
};

class MetalDevice final : public Device {
public:
    explicit MetalDevice(MTL::Device* owned) : device_(owned), queue_(owned->newCommandQueue()) {
        if (queue_.get() == nullptr) {
            fail("Metal made no command queue");
        }
    }

    std::string describe() override {
        const auto pool = openPool();
        return device_->name()->utf8String();
    }

    std::unique_ptr<Buffer> allocate(size_t bytes) override {
        const auto pool = openPool();
        MTL::Buffer* buffer =
            bytes > device_->maxBufferLength() ? nullptr : device_->newBuffer(bytes, MTL::ResourceStorageModeShared);
        if (buffer == nullptr) {
            fail("Metal could not allocate " + std::to_string(bytes) + " bytes");
        }
        return std::make_unique<MetalBuffer>(buffer, 0);
    }

    // Metal takes whole pages. The rest of the first and the last is mapped because a part of each is, and is never
    // read.
    std::unique_ptr<Buffer> wrap(const void* memory, size_t bytes) override {
        const auto pool = openPool();
        const auto page = static_cast<size_t>(getpagesize());
        const size_t skipped = reinterpret_cast<uintptr_t>(memory) % page;
        const size_t length = (skipped + bytes + page - 1) / page * page;
        if (bytes >= page && length <= device_->maxBufferLength()) {
            const char* pages = static_cast<const char*>(memory) - skipped;
            if (MTL::Buffer* buffer = device_->newBuffer(pages, length, MTL::ResourceStorageModeShared, nullptr)) {
                return std::make_unique<MetalBuffer>(buffer, skipped);
            }
        }
        return Device::wrap(memory, bytes);
    }

    std::unique_ptr<Program> compile(const std::string& source) override {
        const auto pool = openPool();
        const Owned<MTL::CompileOptions> options(MTL::CompileOptions::alloc()->init());
        options->setFastMathEnabled(false);
        options->setLanguageVersion(MTL::LanguageVersion3_1);
        // A warning sets the error too, so the library is what tells success.
        NS::Error* error = nullptr;
        MTL::Library* library = device_->newLibrary(nsString(source), options.get(), &error);
        if (library == nullptr) {
            fail("Metal did not compile a kernel", error);
        }
        return std::make_unique<MetalProgram>(library);
    }

    void run(const std::vector<Dispatch>& dispatches, const std::vector<Buffer*>& used) override {
        const auto pool = openPool();
        // Checked first, because Metal aborts the process when an encoder is dropped before it has ended.
        for (const Dispatch& dispatch : dispatches) {
            const auto most = pipeline(dispatch)->maxTotalThreadsPerThreadgroup();
            if (dispatch.threadsPerGroup > most) {
                fail("a kernel needs " + std::to_string(dispatch.threadsPerGroup) +
                     " threads in a group, and this GPU gives it " + std::to_string(most));
            }
        }
        MTL::CommandBuffer* commands = queue_->commandBuffer();
        MTL::ComputeCommandEncoder* encoder = commands == nullptr ? nullptr : commands->computeCommandEncoder();
        if (encoder == nullptr) {
            fail("Metal made no command encoder");
        }
        // Metal cannot see what a kernel reaches by address.
        for (Buffer* buffer : used) {
            encoder->useResource(static_cast<MetalBuffer*>(buffer)->buffer.get(),
                                 MTL::ResourceUsageRead | MTL::ResourceUsageWrite);
        }
        for (const Dispatch& dispatch : dispatches) {
            const auto* arguments = static_cast<MetalBuffer*>(dispatch.arguments.buffer);
            encoder->setComputePipelineState(pipeline(dispatch));
            encoder->setBuffer(arguments->buffer.get(), arguments->first + dispatch.arguments.offset, 0);
            encoder->dispatchThreadgroups(MTL::Size(dispatch.groups, 1, 1), MTL::Size(dispatch.threadsPerGroup, 1, 1));
        }
        encoder->endEncoding();
        commands->commit();
        commands->waitUntilCompleted();
        if (commands->status() != MTL::CommandBufferStatusCompleted) {
            fail("Metal did not complete a command buffer", commands->error());
        }
    }

private:
    static MTL::ComputePipelineState* pipeline(const Dispatch& dispatch) {
        return static_cast<MetalKernel*>(dispatch.kernel)->pipeline.get();
    }

    Owned<MTL::Device> device_;
    Owned<MTL::CommandQueue> queue_;
};

}  // namespace

std::unique_ptr<Device> openDevice(const std::string& api, const std::string& /*folder*/) {
    if (api != "METAL") {
        fail("macOS has only Metal");
    }
    const auto pool = openPool();
    // A process with no window may have no default device, and still be able to list one.
    const Owned<NS::Array> all(MTL::CopyAllDevices());
    MTL::Device* device = all.get() != nullptr && all->count() > 0 ? all->object<MTL::Device>(0)->retain()
                                                                   : MTL::CreateSystemDefaultDevice();
    if (device == nullptr) {
        fail("this Mac has no Metal device");
    }
    return std::make_unique<MetalDevice>(device);
}

}  // namespace broadhead
