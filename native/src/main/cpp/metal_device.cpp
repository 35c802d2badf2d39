// Metal, through metal-cpp. Java's threads have no autorelease pool, so whatever calls Metal opens one.
#define NS_PRIVATE_IMPLEMENTATION
#define MTL_PRIVATE_IMPLEMENTATION
#include <unistd.h>

#include <Foundation/Foundation.hpp>
#include <Metal/Metal.hpp>
#include <cstring>
#include <map>
#include <optional>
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

    uint64_t lend(size_t /*bytes*/) override { return start; }

    Owned<MTL::Buffer> buffer;
    size_t first;
    char* contents;
    uint64_t start;
};

struct MetalKernel final : Kernel {
    explicit MetalKernel(MTL::ComputePipelineState* owned) : pipeline(owned) {}

    Owned<MTL::ComputePipelineState> pipeline;
};

NS::URL* url(const std::string& file) { return NS::URL::fileURLWithPath(nsString(file)); }

// Machine code from a file, or with no file an empty archive. Null if Metal cannot read it or has no archives here.
MTL::BinaryArchive* newArchive(MTL::Device* device, const std::string& file) {
    const Owned<MTL::BinaryArchiveDescriptor> descriptor(MTL::BinaryArchiveDescriptor::alloc()->init());
    if (!file.empty()) {
        descriptor->setUrl(url(file));
    }
    return device->newBinaryArchive(descriptor.get(), nullptr);
}

// An archive spares only the second half of a compile, from a library to machine code. A pipeline that it lacks is
// compiled as if there were none.
class MetalProgram final : public Program {
public:
    // `archive` may be null. Every pipeline is made here, while its file is there.
    MetalProgram(MTL::Device* device, const std::string& source, MTL::BinaryArchive* archive, bool addToArchive) {
        const Owned<MTL::CompileOptions> options(MTL::CompileOptions::alloc()->init());
        options->setFastMathEnabled(false);
        options->setLanguageVersion(MTL::LanguageVersion3_1);
        // A warning sets the error too, so the library is what tells success.
        NS::Error* error = nullptr;
        const Owned<MTL::Library> library(device->newLibrary(nsString(source), options.get(), &error));
        if (library.get() == nullptr) {
            fail("Metal did not compile a kernel", error);
        }
        const NS::Array* names = library->functionNames();
        for (NS::UInteger i = 0; i < names->count(); i++) {
            const Owned<MTL::Function> function(library->newFunction(names->object<NS::String>(i)));
            add(names->object<NS::String>(i)->utf8String(), function.get(), archive, addToArchive);
        }
    }

    std::unique_ptr<Kernel> kernel(const std::string& name) override {
        const auto found = pipelines_.find(name);
        if (found == pipelines_.end()) {
            fail("the source has no kernel " + name);
        }
        return std::make_unique<MetalKernel>(found->second->retain());
    }

private:
    void add(const std::string& name, MTL::Function* function, MTL::BinaryArchive* archive, bool addToArchive) {
        if (function == nullptr) {
            fail("Metal made no function for " + name);
        }
        const Owned<MTL::ComputePipelineDescriptor> descriptor(MTL::ComputePipelineDescriptor::alloc()->init());
        descriptor->setComputeFunction(function);
        if (archive != nullptr && (!addToArchive || archive->addComputePipelineFunctions(descriptor.get(), nullptr))) {
            descriptor->setBinaryArchives(NS::Array::array(archive));
        }
        NS::Error* error = nullptr;
        MTL::ComputePipelineState* pipeline =
            function->device()->newComputePipelineState(descriptor.get(), MTL::PipelineOptionNone, nullptr, &error);
        if (pipeline == nullptr) {
            fail("Metal made no pipeline for " + name, error);
        }
        pipelines_.try_emplace(name, pipeline);
    }

    std::map<std::string, Owned<MTL::ComputePipelineState>> pipelines_;
};

class MetalQueue final : public Queue {
public:
    explicit MetalQueue(MTL::CommandQueue* owned) : queue_(owned) {}

    void write(Buffer& to, size_t offset, const void* from, size_t bytes) override {
        std::memcpy(static_cast<MetalBuffer&>(to).contents + offset, from, bytes);
    }

    void read(Buffer& from, size_t offset, void* to, size_t bytes) override {
        std::memcpy(to, static_cast<MetalBuffer&>(from).contents + offset, bytes);
    }

    void submit(const std::vector<Dispatch>& dispatches, const std::vector<Buffer*>& used) override {
        const auto pool = openPool();
        MTL::CommandBuffer* commands = encode(dispatches, used);
        // Metal goes on after a command buffer that it killed, and the next would follow row numbers never written.
        finish();
        commands->commit();
        running_.emplace(commands->retain());
    }

    void finish() override {
        if (!running_) {
            return;
        }
        const auto pool = openPool();
        const Owned<MTL::CommandBuffer> commands(running_->get()->retain());
        running_.reset();
        commands->waitUntilCompleted();
        if (commands->status() != MTL::CommandBufferStatusCompleted) {
            fail("Metal did not complete a command buffer", commands->error());
        }
    }

private:
    static MTL::ComputePipelineState* pipeline(const Dispatch& dispatch) {
        return static_cast<MetalKernel*>(dispatch.kernel)->pipeline.get();
    }

    MTL::CommandBuffer* encode(const std::vector<Dispatch>& dispatches, const std::vector<Buffer*>& used) {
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
            encoder->setBytes(&dispatch.firstGroup, sizeof(dispatch.firstGroup), 1);
            encoder->dispatchThreadgroups(MTL::Size(dispatch.groups, 1, 1), MTL::Size(dispatch.threadsPerGroup, 1, 1));
        }
        encoder->endEncoding();
        return commands;
    }

    Owned<MTL::CommandQueue> queue_;
    std::optional<Owned<MTL::CommandBuffer>> running_;
};

class MetalDevice final : public Device {
public:
    explicit MetalDevice(MTL::Device* owned) : device_(owned) {}

    // The compiler comes with the system, whose version names its build.
    Facts describe() override {
        const auto pool = openPool();
        const std::string system = NS::ProcessInfo::processInfo()->operatingSystemVersionString()->utf8String();
        return {device_->name()->utf8String(),
                "Metal 3.1 of macOS " + system,
                device_->hasUnifiedMemory(),
                device_->recommendedMaxWorkingSetSize(),
                device_->maxBufferLength(),
                0,
                kThreadsPerBatch};
    }

    std::unique_ptr<Buffer> allocate(size_t bytes) override {
        const auto pool = openPool();
        return own(device_->newBuffer(bytes, MTL::ResourceStorageModeShared), 0);
    }

    // Metal takes whole pages. The rest of the first and the last is mapped because a part of each is, and is never
    // read.
    std::unique_ptr<Buffer> wrap(const void* memory, size_t bytes) override {
        const auto pool = openPool();
        const auto page = static_cast<size_t>(getpagesize());
        const size_t skipped = reinterpret_cast<uintptr_t>(memory) % page;
        const size_t length = (skipped + bytes + page - 1) / page * page;
        if (length > device_->maxBufferLength()) {
            return nullptr;
        }
        const char* pages = static_cast<const char*>(memory) - skipped;
        return own(device_->newBuffer(pages, length, MTL::ResourceStorageModeShared, nullptr), skipped);
    }

    std::unique_ptr<Program> compile(const std::string& source, const std::string& image) override {
        const auto pool = openPool();
        const Owned<MTL::BinaryArchive> archive(image.empty() ? nullptr : newArchive(device_.get(), ""));
        auto program = std::make_unique<MetalProgram>(device_.get(), source, archive.get(), true);
        if (archive.get() != nullptr && !archive->serializeToURL(url(image), nullptr)) {
            unlink(image.c_str());
        }
        return program;
    }

    std::unique_ptr<Program> load(const std::string& source, const std::string& image) override {
        const auto pool = openPool();
        const Owned<MTL::BinaryArchive> archive(newArchive(device_.get(), image));
        if (archive.get() == nullptr) {
            fail("Metal did not read an archive");
        }
        return std::make_unique<MetalProgram>(device_.get(), source, archive.get(), false);
    }

    std::unique_ptr<Queue> queue() override {
        const auto pool = openPool();
        MTL::CommandQueue* made = device_->newCommandQueue();
        if (made == nullptr) {
            fail("Metal made no command queue");
        }
        return std::make_unique<MetalQueue>(made);
    }

private:
    static std::unique_ptr<Buffer> own(MTL::Buffer* buffer, size_t skipped) {
        return buffer == nullptr ? nullptr : std::make_unique<MetalBuffer>(buffer, skipped);
    }

    Owned<MTL::Device> device_;
};

}  // namespace

std::unique_ptr<Device> openDevice(const std::string& api, const std::string& /*pose*/) {
    if (api != "METAL") {
        fail("macOS has only Metal");
    }
    const auto pool = openPool();
    if (!NS::ProcessInfo::processInfo()->isOperatingSystemAtLeastVersion({14, 0, 0})) {
        fail("Metal 3.1 needs macOS 14 or later");
    }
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
