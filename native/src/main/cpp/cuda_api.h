// The parts of the CUDA driver and of NVRTC that are used. Both are opened at run time, so building needs neither.
#pragma once

#include <dlfcn.h>

#include <cstddef>
#include <stdexcept>
#include <string>
#include <vector>

namespace broadhead::cuda {

using Status = int;
using Handle = void*;
using Address = unsigned long long;

constexpr Status kOutOfMemory = 2;
constexpr int kMultiprocessorCount = 16;
constexpr int kComputeCapabilityMajor = 75;
constexpr int kComputeCapabilityMinor = 76;
constexpr unsigned kStreamNonBlocking = 1;
constexpr unsigned kEventDisableTiming = 2;

// The files in which to look for a library, in order.
using Files = std::vector<std::string>;

// A shared library that stays open for the life of the process.
class Library {
public:
    Library(const std::string& what, const Files& names) {
        for (const std::string& name : names) {
            library_ = dlopen(name.c_str(), RTLD_NOW | RTLD_LOCAL);
            if (library_ != nullptr) {
                return;
            }
        }
        throw std::runtime_error(what + " was not found (" + names.front() + ")");
    }

protected:
    template <typename Signature>
    Signature* find(const char* name) const {
        void* symbol = dlsym(library_, name);
        if (symbol == nullptr) {
            throw std::runtime_error(std::string("this CUDA is too old to have ") + name);
        }
        return reinterpret_cast<Signature*>(symbol);
    }

private:
    void* library_ = nullptr;
};

// CudaApiTest compares each with NVIDIA's own declaration.
#define CUDA_FUNCTION(name, ...) Status (*const name)(__VA_ARGS__) = find<Status(__VA_ARGS__)>(#name)

struct Driver : Library {
    explicit Driver(const Files& files) : Library("the NVIDIA driver", files) {}

    CUDA_FUNCTION(cuInit, unsigned);
    CUDA_FUNCTION(cuGetErrorString, Status, const char**);
    CUDA_FUNCTION(cuDeviceGet, int*, int);
    CUDA_FUNCTION(cuDeviceGetName, char*, int, int);
    CUDA_FUNCTION(cuDeviceGetAttribute, int*, int, int);
    CUDA_FUNCTION(cuDeviceTotalMem_v2, size_t*, int);
    CUDA_FUNCTION(cuDevicePrimaryCtxRetain, Handle*, int);
    CUDA_FUNCTION(cuCtxSetCurrent, Handle);
    CUDA_FUNCTION(cuStreamCreate, Handle*, unsigned);
    CUDA_FUNCTION(cuStreamDestroy_v2, Handle);
    CUDA_FUNCTION(cuStreamWaitEvent, Handle, Handle, unsigned);
    CUDA_FUNCTION(cuStreamSynchronize, Handle);
    CUDA_FUNCTION(cuEventCreate, Handle*, unsigned);
    CUDA_FUNCTION(cuEventDestroy_v2, Handle);
    CUDA_FUNCTION(cuEventRecord, Handle, Handle);
    CUDA_FUNCTION(cuEventSynchronize, Handle);
    CUDA_FUNCTION(cuMemAlloc_v2, Address*, size_t);
    CUDA_FUNCTION(cuMemFree_v2, Address);
    CUDA_FUNCTION(cuMemAllocHost_v2, void**, size_t);
    CUDA_FUNCTION(cuMemFreeHost, void*);
    CUDA_FUNCTION(cuMemcpyHtoDAsync_v2, Address, const void*, size_t, Handle);
    CUDA_FUNCTION(cuMemcpyDtoHAsync_v2, void*, Address, size_t, Handle);
    CUDA_FUNCTION(cuModuleLoadData, Handle*, const void*);
    CUDA_FUNCTION(cuModuleUnload, Handle);
    CUDA_FUNCTION(cuModuleGetFunction, Handle*, Handle, const char*);
    CUDA_FUNCTION(cuLaunchKernel, Handle, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, Handle,
                  void**, void**);
};

struct Compiler : Library {
    explicit Compiler(const Files& files) : Library("NVRTC, CUDA's run-time compiler,", files) {}

    CUDA_FUNCTION(nvrtcVersion, int*, int*);
    CUDA_FUNCTION(nvrtcCreateProgram, Handle*, const char*, const char*, int, const char* const*, const char* const*);
    CUDA_FUNCTION(nvrtcDestroyProgram, Handle*);
    CUDA_FUNCTION(nvrtcCompileProgram, Handle, int, const char* const*);
    CUDA_FUNCTION(nvrtcGetProgramLogSize, Handle, size_t*);
    CUDA_FUNCTION(nvrtcGetProgramLog, Handle, char*);
    CUDA_FUNCTION(nvrtcGetCUBINSize, Handle, size_t*);
    CUDA_FUNCTION(nvrtcGetCUBIN, Handle, char*);
};

#undef CUDA_FUNCTION

}  // namespace broadhead::cuda
