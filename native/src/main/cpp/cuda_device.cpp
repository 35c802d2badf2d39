#include "cuda_device.h"

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstring>
#include <fstream>
#include <sstream>

namespace broadhead {
namespace {

// The first GPU's primary context. It outlives every buffer and program.
struct Context {
    explicit Context(const cuda::Files& files) : driver(files) {
        check(driver.cuInit(0), "start");
        check(driver.cuDeviceGet(&device, 0), "find a GPU");
        check(driver.cuDevicePrimaryCtxRetain(&context, device), "open the GPU");
    }

    void check(cuda::Status status, const std::string& action) const {
        if (status != 0) {
            const char* reason = nullptr;
            driver.cuGetErrorString(status, &reason);
            throw std::runtime_error("CUDA could not " + action + ": " +
                                     (reason == nullptr ? "error " + std::to_string(status) : reason));
        }
    }

    // The driver, for the calling thread. If the context is lost, the call that follows reports it.
    [[nodiscard]] const cuda::Driver& enter() const {
        driver.cuCtxSetCurrent(context);
        return driver;
    }

    cuda::Driver driver;
    int device = 0;
    cuda::Handle context = nullptr;
};

// One of the driver's objects, from the call that makes it to the call that ends it.
class Owned {
public:
    template <typename Make, typename Argument>
    Owned(const Context& context, const char* action, Make cuda::Driver::* make, Argument argument,
          cuda::Status (*const cuda::Driver::*end)(cuda::Handle))
        : context_(context), end_(context.driver.*end) {
        context.check((context.enter().*make)(&handle_, argument), action);
    }

    Owned(const Owned&) = delete;
    Owned& operator=(const Owned&) = delete;

    ~Owned() {
        static_cast<void>(context_.enter());
        end_(handle_);
    }

    [[nodiscard]] cuda::Handle get() const { return handle_; }

private:
    const Context& context_;
    cuda::Status (*end_)(cuda::Handle);
    cuda::Handle handle_ = nullptr;
};

Owned newStream(const Context& context) {
    return {context, "make a stream", &cuda::Driver::cuStreamCreate, cuda::kStreamNonBlocking,
            &cuda::Driver::cuStreamDestroy_v2};
}

Owned newEvent(const Context& context) {
    return {context, "make an event", &cuda::Driver::cuEventCreate, cuda::kEventDisableTiming,
            &cuda::Driver::cuEventDestroy_v2};
}

struct CudaBuffer final : Buffer {
    CudaBuffer(const Context& owner, cuda::Address owned) : context(owner), start(owned) {}

    ~CudaBuffer() override { context.enter().cuMemFree_v2(start); }

    uint64_t lend(size_t /*bytes*/) override { return start; }

    const Context& context;
    cuda::Address start;
};

cuda::Address addressIn(const Buffer& buffer, size_t offset) {
    return static_cast<const CudaBuffer&>(buffer).start + offset;
}

struct CudaKernel final : Kernel {
    cuda::Handle function = nullptr;
};

class CudaProgram final : public Program {
public:
    CudaProgram(const Context& context, const std::string& cubin)
        : context_(context),
          module_(context, "load a compiled kernel", &cuda::Driver::cuModuleLoadData, cubin.data(),
                  &cuda::Driver::cuModuleUnload) {}

    std::unique_ptr<Kernel> kernel(const std::string& name) override {
        auto found = std::make_unique<CudaKernel>();
        context_.check(context_.enter().cuModuleGetFunction(&found->function, module_.get(), name.c_str()),
                       "find " + name);
        return found;
    }

private:
    const Context& context_;
    Owned module_;
};

// Kernels and copies have a stream each, so that a copy runs beside the kernels that were submitted before it.
// Only pinned memory is copied asynchronously, so bytes pass through two pinned stages: the host fills or empties one
// while the other is on the bus.
class CudaQueue final : public Queue {
public:
    explicit CudaQueue(const Context& context) : context_(context) {}

    void write(Buffer& to, size_t offset, const void* from, size_t bytes) override {
        const cuda::Driver& driver = context_.enter();
        for (size_t done = 0; done < bytes;) {
            if (filled_ == kStageBytes) {
                checkCopy(driver.cuEventRecord(stages_[filling_].copied.get(), copies_.get()));
                checkCopy(driver.cuEventSynchronize(stages_[1 - filling_].copied.get()));
                filling_ = 1 - filling_;
                filled_ = 0;
            }
            const size_t piece = std::min(bytes - done, kStageBytes - filled_);
            char* staged = static_cast<char*>(stages_[filling_].memory.get()) + filled_;
            std::memcpy(staged, static_cast<const char*>(from) + done, piece);
            checkCopy(driver.cuMemcpyHtoDAsync_v2(addressIn(to, offset + done), staged, piece, copies_.get()));
            filled_ += (piece + kStageAlignment - 1) / kStageAlignment * kStageAlignment;
            done += piece;
        }
    }

    void read(Buffer& from, size_t offset, void* to, size_t bytes) override {
        const cuda::Driver& driver = context_.enter();
        const auto stageOf = [&](size_t at) -> const Stage& { return stages_[at / kStageBytes % 2]; };
        const auto request = [&](size_t at) {
            if (at < bytes) {
                checkCopy(driver.cuMemcpyDtoHAsync_v2(stageOf(at).memory.get(), addressIn(from, offset + at),
                                                      std::min(bytes - at, kStageBytes), copies_.get()));
                checkCopy(driver.cuEventRecord(stageOf(at).copied.get(), copies_.get()));
            }
        };
        request(0);
        for (size_t at = 0; at < bytes; at += kStageBytes) {
            request(at + kStageBytes);
            checkCopy(driver.cuEventSynchronize(stageOf(at).copied.get()));
            std::memcpy(static_cast<char*>(to) + at, stageOf(at).memory.get(), std::min(bytes - at, kStageBytes));
        }
    }

    void submit(const std::vector<Dispatch>& dispatches, const std::vector<Buffer*>& /*used*/) override {
        const cuda::Driver& driver = context_.enter();
        checkCopy(driver.cuEventRecord(written_.get(), copies_.get()));
        checkCopy(driver.cuStreamWaitEvent(kernels_.get(), written_.get(), 0));
        for (const Dispatch& dispatch : dispatches) {
            cuda::Address address = addressIn(*dispatch.arguments.buffer, dispatch.arguments.offset);
            uint32_t firstGroup = dispatch.firstGroup;
            std::array<void*, 2> arguments{&address, &firstGroup};
            context_.check(
                driver.cuLaunchKernel(static_cast<CudaKernel*>(dispatch.kernel)->function, dispatch.groups, 1, 1,
                                      dispatch.threadsPerGroup, 1, 1, 0, kernels_.get(), arguments.data(), nullptr),
                "launch a kernel");
        }
    }

    void finish() override {
        const cuda::Driver& driver = context_.enter();
        const cuda::Status ran = driver.cuStreamSynchronize(kernels_.get());
        const cuda::Status copied = driver.cuStreamSynchronize(copies_.get());
        filled_ = 0;
        context_.check(ran, "run a kernel");
        checkCopy(copied);
    }

private:
    static constexpr size_t kStageBytes = size_t{4} << 20;
    static constexpr size_t kStageAlignment = 256;

    struct Stage {
        explicit Stage(const Context& context)
            : memory(context, "pin memory", &cuda::Driver::cuMemAllocHost_v2, kStageBytes,
                     &cuda::Driver::cuMemFreeHost),
              copied(newEvent(context)) {}

        Owned memory;
        Owned copied;
    };

    void checkCopy(cuda::Status status) const { context_.check(status, "copy to or from the GPU"); }

    const Context& context_;
    Owned kernels_ = newStream(context_);
    Owned copies_ = newStream(context_);
    Owned written_ = newEvent(context_);
    std::array<Stage, 2> stages_{Stage(context_), Stage(context_)};
    size_t filling_ = 0;
    size_t filled_ = 0;
};

class CudaDevice final : public Device {
public:
    CudaDevice(const cuda::Files& driver, const cuda::Files& compiler) : context_(driver), compiler_(compiler) {}

    Facts describe() override {
        std::array<char, 256> name{};
        size_t memory = 0;
        int major = 0;
        int minor = 0;
        context_.check(context_.driver.cuDeviceGetName(name.data(), name.size() - 1, context_.device), "name the GPU");
        context_.check(context_.driver.cuDeviceTotalMem_v2(&memory, context_.device), "measure the GPU's memory");
        compiler_.nvrtcVersion(&major, &minor);
        std::string compiler = "NVRTC " + std::to_string(major) + "." + std::to_string(minor);
        for (const char* option : options_) {
            compiler.append(" ").append(option);
        }
        return {name.data(), compiler, false, memory, memory, attribute(cuda::kMultiprocessorCount), kThreadsPerBatch};
    }

    std::unique_ptr<Buffer> allocate(size_t bytes) override {
        cuda::Address start = 0;
        const cuda::Status status = context_.enter().cuMemAlloc_v2(&start, bytes);
        if (status == cuda::kOutOfMemory) {
            return nullptr;
        }
        context_.check(status, "allocate " + std::to_string(bytes) + " bytes");
        return std::make_unique<CudaBuffer>(context_, start);
    }

    std::unique_ptr<Program> compile(const std::string& source, const std::string& image) override {
        cuda::Handle program = nullptr;
        if (compiler_.nvrtcCreateProgram(&program, source.c_str(), "broadhead.cu", 0, nullptr, nullptr) != 0) {
            throw std::runtime_error("NVRTC could not start");
        }
        const std::unique_ptr<cuda::Handle, cuda::Status (*)(cuda::Handle*)> owner(&program,
                                                                                   compiler_.nvrtcDestroyProgram);
        if (compiler_.nvrtcCompileProgram(program, static_cast<int>(options_.size()), options_.data()) != 0) {
            throw std::runtime_error("NVRTC did not compile a kernel: " +
                                     output(program, compiler_.nvrtcGetProgramLogSize, compiler_.nvrtcGetProgramLog));
        }
        const std::string cubin = output(program, compiler_.nvrtcGetCUBINSize, compiler_.nvrtcGetCUBIN);
        if (!image.empty() && !(std::ofstream(image, std::ios::binary) << cubin << std::flush)) {
            std::remove(image.c_str());
        }
        return std::make_unique<CudaProgram>(context_, cubin);
    }

    std::unique_ptr<Program> load(const std::string& /*source*/, const std::string& image) override {
        std::ostringstream cubin;
        if (!(cubin << std::ifstream(image, std::ios::binary).rdbuf())) {
            throw std::runtime_error("could not read " + image);
        }
        return std::make_unique<CudaProgram>(context_, cubin.str());
    }

    std::unique_ptr<Queue> queue() override { return std::make_unique<CudaQueue>(context_); }

private:
    [[nodiscard]] int attribute(int which) const {
        int value = 0;
        context_.check(context_.driver.cuDeviceGetAttribute(&value, which, context_.device), "describe the GPU");
        return value;
    }

    static std::string output(cuda::Handle program, cuda::Status (*measure)(cuda::Handle, size_t*),
                              cuda::Status (*copy)(cuda::Handle, char*)) {
        size_t size = 0;
        std::string bytes(measure(program, &size) == 0 ? size : 0, '\0');
        if (bytes.empty() || copy(program, bytes.data()) != 0) {
            throw std::runtime_error("NVRTC gave no output");
        }
        return bytes;
    }

    Context context_;
    cuda::Compiler compiler_;
    std::string architecture_ = "--gpu-architecture=sm_" + std::to_string(attribute(cuda::kComputeCapabilityMajor)) +
                                std::to_string(attribute(cuda::kComputeCapabilityMinor));
    // Java rounds a product before it adds to it.
    std::array<const char*, 3> options_{architecture_.c_str(), "--std=c++17", "--fmad=false"};
};

}  // namespace

std::unique_ptr<Device> openCuda(const cuda::Files& driver, const cuda::Files& compiler) {
    return std::make_unique<CudaDevice>(driver, compiler);
}

}  // namespace broadhead
