// A Device for tests that runs Metal source on the CPU, and takes every liberty that the hardware may take.
#include <algorithm>
#include <atomic>
#include <cstring>
#include <filesystem>
#include <sstream>
#include <stdexcept>
#include <utility>

#include "cuda_device.h"
#include "device.h"
#include "faults.h"
#include "grid.h"

namespace broadhead {
namespace {

constexpr const char* kName = "Metal emulator";
constexpr size_t kBindingAlignment = 16;

// What a test asks the emulator to be, in words such as "discrete memory=1048576".
struct Pose {
    explicit Pose(const std::string& words) {
        std::istringstream stream(words);
        for (std::string word; stream >> word;) {
            const std::string key = word.substr(0, word.find('='));
            const std::string value = word.substr(word.find('=') + 1);
            if (key == "discrete") {
                facts.unified = false;
            } else if (key == "memory") {
                facts.memoryBytes = std::stoull(value);
            } else if (key == "largest") {
                facts.largestBufferBytes = std::stoull(value);
            } else if (key == "batch") {
                facts.threadsPerBatch = std::stoull(value);
            } else if (key == "name") {
                facts.name += " " + value;
            } else if (key == "cuda" || key == "nvrtc") {
                cudaCompiler = key == "cuda" ? cuda::Files{emulator::ownLibrary()} : nvrtcFiles();
            } else {
                throw std::runtime_error("the emulator cannot pose as " + word);
            }
        }
        facts.largestBufferBytes = std::min(facts.largestBufferBytes, facts.memoryBytes);
    }

    Facts facts{kName, "host C++ " + emulator::toolchain(), true, uint64_t{4} << 30, UINT64_MAX, 2, uint64_t{1} << 18};
    cuda::Files cudaCompiler;
};

struct EmulatedBuffer : Buffer {
    unsigned char* start = nullptr;
};

// Each use gets new memory of exactly its length, so that AddressSanitizer sees the first byte past its end.
class OwnBuffer final : public EmulatedBuffer {
public:
    OwnBuffer(std::atomic<uint64_t>& taken, size_t capacity) : taken_(taken), capacity_(capacity) { taken += capacity; }

    ~OwnBuffer() override { taken_ -= capacity_; }

    uint64_t lend(size_t bytes) override {
        if (bytes == 0 || bytes > capacity_) {
            throw std::runtime_error("a buffer cannot be empty, or longer than its memory");
        }
        contents_ = std::vector<unsigned char>(bytes, emulator::kGarbage);
        start = contents_.data();
        return reinterpret_cast<uintptr_t>(start);
    }

private:
    std::atomic<uint64_t>& taken_;
    size_t capacity_;
    std::vector<unsigned char> contents_;
};

struct WrappedBuffer final : EmulatedBuffer {
    explicit WrappedBuffer(const void* memory) { start = static_cast<unsigned char*>(const_cast<void*>(memory)); }

    uint64_t lend(size_t /*bytes*/) override { return reinterpret_cast<uintptr_t>(start); }
};

struct EmulatedKernel final : Kernel {
    explicit EmulatedKernel(const emulator::Entry* found) : entry(found) {}

    const emulator::Entry* entry;
};

class EmulatedProgram final : public Program {
public:
    explicit EmulatedProgram(const std::string& file) : module_(file) {}

    std::unique_ptr<Kernel> kernel(const std::string& name) override {
        const emulator::Entry* entry = module_.find(name);
        if (entry == nullptr) {
            throw std::runtime_error("the source has no kernel " + name);
        }
        return std::make_unique<EmulatedKernel>(entry);
    }

private:
    emulator::Module module_;
};

// A batch runs as late as it may: when the next is submitted, or the queue is finished.
class EmulatedQueue final : public Queue {
public:
    explicit EmulatedQueue(uint64_t threadsPerBatch) : threadsPerBatch_(threadsPerBatch) {}

    void write(Buffer& to, size_t offset, const void* from, size_t bytes) override {
        std::memcpy(touch(to) + offset, from, bytes);
    }

    void read(Buffer& from, size_t offset, void* to, size_t bytes) override {
        if (emulator::isToFail("read")) {
            throw std::runtime_error("the emulator did not read a buffer, as a test asked");
        }
        std::memcpy(to, touch(from) + offset, bytes);
    }

    void submit(const std::vector<Dispatch>& dispatches, const std::vector<Buffer*>& used) override {
        finish();
        batch_ = dispatches;
        used_ = used;
    }

    void finish() override {
        const std::vector<Dispatch> batch = std::exchange(batch_, {});
        used_.clear();
        uint64_t threads = 0;
        for (const Dispatch& dispatch : batch) {
            threads += uint64_t{dispatch.groups} * dispatch.threadsPerGroup;
        }
        const bool killed = !batch.empty() && (emulator::isToFail("run") || threads > threadsPerBatch_);
        std::for_each_n(batch.begin(), killed ? batch.size() / 2 : batch.size(), run);
        if (killed) {
            throw std::runtime_error("the emulator killed a command buffer");
        }
    }

private:
    unsigned char* touch(Buffer& buffer) const {
        if (std::count(used_.begin(), used_.end(), &buffer) > 0) {
            throw std::runtime_error("the host touched a buffer that a running dispatch uses");
        }
        return static_cast<EmulatedBuffer&>(buffer).start;
    }

    static void run(const Dispatch& dispatch) {
        const emulator::Entry* entry = static_cast<EmulatedKernel*>(dispatch.kernel)->entry;
        const Arguments& arguments = dispatch.arguments;
        if (arguments.bytes != entry->argumentBytes) {
            throw std::runtime_error("a kernel with " + std::to_string(entry->argumentBytes) +
                                     " bytes of arguments was given " + std::to_string(arguments.bytes));
        }
        if (arguments.offset % kBindingAlignment != 0) {
            throw std::runtime_error("a buffer is bound at an offset that is misaligned");
        }
        emulator::runGrid({entry, static_cast<EmulatedBuffer*>(arguments.buffer)->start + arguments.offset,
                           dispatch.firstGroup, dispatch.groups, dispatch.threadsPerGroup},
                          emulator::Language::kMetal);
    }

    uint64_t threadsPerBatch_;
    std::vector<Dispatch> batch_;
    std::vector<Buffer*> used_;
};

class Emulator final : public Device {
public:
    explicit Emulator(Facts facts) : facts_(std::move(facts)) {}

    Facts describe() override { return facts_; }

    std::unique_ptr<Buffer> allocate(size_t bytes) override {
        if (emulator::isToFail("allocate") || bytes > facts_.largestBufferBytes ||
            taken_ + bytes > facts_.memoryBytes) {
            return nullptr;
        }
        return std::make_unique<OwnBuffer>(taken_, bytes);
    }

    std::unique_ptr<Buffer> wrap(const void* memory, size_t bytes) override {
        return facts_.unified && bytes <= facts_.largestBufferBytes ? std::make_unique<WrappedBuffer>(memory) : nullptr;
    }

    std::unique_ptr<Program> compile(const std::string& source, const std::string& image) override {
        if (emulator::isToFail("compile")) {
            throw std::runtime_error("the emulator did not compile a kernel, as a test asked");
        }
        const std::string library = emulator::compileToLibrary(source, emulator::Language::kMetal);
        std::error_code ignored;
        if (!image.empty() && !std::filesystem::copy_file(library, image, ignored)) {
            std::filesystem::remove(image, ignored);
        }
        return std::make_unique<EmulatedProgram>(library);
    }

    std::unique_ptr<Program> load(const std::string& /*source*/, const std::string& image) override {
        return std::make_unique<EmulatedProgram>(image);
    }

    std::unique_ptr<Queue> queue() override { return std::make_unique<EmulatedQueue>(facts_.threadsPerBatch); }

private:
    Facts facts_;
    std::atomic<uint64_t> taken_{0};
};

// The CUDA device on the stand-in driver, with the limits of a pose.
class PosedCuda final : public Device {
public:
    explicit PosedCuda(const Pose& pose)
        : cuda_(openCuda({emulator::ownLibrary()}, pose.cudaCompiler)), posed_(pose.facts) {}

    Facts describe() override {
        Facts facts = cuda_->describe();
        facts.name += posed_.name.substr(std::strlen(kName));
        facts.memoryBytes = posed_.memoryBytes;
        facts.largestBufferBytes = posed_.largestBufferBytes;
        facts.threadsPerBatch = posed_.threadsPerBatch;
        return facts;
    }

    std::unique_ptr<Buffer> allocate(size_t bytes) override { return cuda_->allocate(bytes); }

    std::unique_ptr<Program> compile(const std::string& source, const std::string& image) override {
        return cuda_->compile(source, image);
    }

    std::unique_ptr<Program> load(const std::string& source, const std::string& image) override {
        return cuda_->load(source, image);
    }

    std::unique_ptr<Queue> queue() override { return cuda_->queue(); }

private:
    std::unique_ptr<Device> cuda_;
    Facts posed_;
};

}  // namespace

std::unique_ptr<Device> openDevice(const std::string& api, const std::string& pose) {
    const Pose asked(pose);
    if (api == "METAL") {
        return std::make_unique<Emulator>(asked.facts);
    }
    if (asked.cudaCompiler.empty()) {
        throw std::runtime_error("the emulator stands in for Metal only, unless it is asked to pose as CUDA");
    }
    return std::make_unique<PosedCuda>(asked);
}

}  // namespace broadhead
