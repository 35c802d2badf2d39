// CUDA, through the driver's API. Everything goes to the default stream, which keeps it in order.
#include <array>

#include "cuda_api.h"
#include "device.h"

namespace broadhead {
namespace {

// The first GPU's primary context. It outlives every buffer and program.
struct Context {
    Context() {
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

struct CudaBuffer final : Buffer {
    CudaBuffer(const Context& owner, size_t bytes) : context(owner) {
        context.check(context.enter().cuMemAlloc_v2(&start, bytes), "allocate " + std::to_string(bytes) + " bytes");
    }

    ~CudaBuffer() override { context.enter().cuMemFree_v2(start); }

    uint64_t address() override { return start; }

    void read(size_t offset, void* to, size_t bytes) override {
        context.check(context.enter().cuMemcpyDtoH_v2(to, start + offset, bytes), "copy from the GPU");
    }

    void write(size_t offset, const void* from, size_t bytes) override {
        context.check(context.enter().cuMemcpyHtoD_v2(start + offset, from, bytes), "copy to the GPU");
    }

    const Context& context;
    cuda::Address start = 0;
};

struct CudaKernel final : Kernel {
    cuda::Handle function = nullptr;
};

class CudaProgram final : public Program {
public:
    CudaProgram(const Context& context, const std::string& image) : context_(context) {
        context_.check(context_.enter().cuModuleLoadData(&module_, image.data()), "load a compiled kernel");
    }

    ~CudaProgram() override { context_.enter().cuModuleUnload(module_); }

    std::unique_ptr<Kernel> kernel(const std::string& name) override {
        auto found = std::make_unique<CudaKernel>();
        context_.check(context_.enter().cuModuleGetFunction(&found->function, module_, name.c_str()), "find " + name);
        return found;
    }

private:
    const Context& context_;
    cuda::Handle module_ = nullptr;
};

class CudaDevice final : public Device {
public:
    std::string describe() override {
        std::array<char, 256> name{};
        context_.check(context_.driver.cuDeviceGetName(name.data(), name.size() - 1, context_.device), "name the GPU");
        return name.data();
    }

    std::unique_ptr<Buffer> allocate(size_t bytes) override { return std::make_unique<CudaBuffer>(context_, bytes); }

    std::unique_ptr<Program> compile(const std::string& source) override {
        const std::string architecture = "--gpu-architecture=sm_" + attribute(cuda::kComputeCapabilityMajor) +
                                         attribute(cuda::kComputeCapabilityMinor);
        // Java rounds a product before it adds to it.
        const std::array<const char*, 3> options{architecture.c_str(), "--std=c++17", "--fmad=false"};
        cuda::Handle program = nullptr;
        if (compiler_.nvrtcCreateProgram(&program, source.c_str(), "broadhead.cu", 0, nullptr, nullptr) != 0) {
            throw std::runtime_error("NVRTC could not start");
        }
        const std::unique_ptr<cuda::Handle, cuda::Status (*)(cuda::Handle*)> owner(&program,
                                                                                   compiler_.nvrtcDestroyProgram);
        if (compiler_.nvrtcCompileProgram(program, options.size(), options.data()) != 0) {
            throw std::runtime_error("NVRTC did not compile a kernel: " +
                                     output(program, compiler_.nvrtcGetProgramLogSize, compiler_.nvrtcGetProgramLog));
        }
        return std::make_unique<CudaProgram>(context_,
                                             output(program, compiler_.nvrtcGetCUBINSize, compiler_.nvrtcGetCUBIN));
    }

    void run(const std::vector<Dispatch>& dispatches, const std::vector<Buffer*>& /*used*/) override {
        const cuda::Driver& driver = context_.enter();
        for (const Dispatch& dispatch : dispatches) {
            cuda::Address address = dispatch.arguments.buffer->address() + dispatch.arguments.offset;
            std::array<void*, 1> arguments{&address};
            context_.check(
                driver.cuLaunchKernel(static_cast<CudaKernel*>(dispatch.kernel)->function, dispatch.groups, 1, 1,
                                      dispatch.threadsPerGroup, 1, 1, 0, nullptr, arguments.data(), nullptr),
                "launch a kernel");
        }
        context_.check(driver.cuStreamSynchronize(nullptr), "run a kernel");
    }

private:
    [[nodiscard]] std::string attribute(int which) const {
        int value = 0;
        context_.check(context_.driver.cuDeviceGetAttribute(&value, which, context_.device), "describe the GPU");
        return std::to_string(value);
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
};

}  // namespace

std::unique_ptr<Device> openDevice(const std::string& api, const std::string& /*folder*/) {
    if (api != "CUDA") {
        throw std::runtime_error("Metal needs macOS");
    }
    return std::make_unique<CudaDevice>();
}

}  // namespace broadhead
