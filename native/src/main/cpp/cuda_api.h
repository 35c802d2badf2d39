// The parts of the CUDA driver and of NVRTC that are used. Both are opened at run time, so building needs neither.
#pragma once

#include <dlfcn.h>

#include <cstddef>
#include <initializer_list>
#include <stdexcept>
#include <string>

namespace broadhead::cuda {

using Status = int;
using Handle = void*;
using Address = unsigned long long;

constexpr int kComputeCapabilityMajor = 75;
constexpr int kComputeCapabilityMinor = 76;

// A shared library that stays open for the life of the process.
class Library {
public:
    Library(const std::string& what, std::initializer_list<const char*> names) {
        for (const char* name : names) {
            library_ = dlopen(name, RTLD_NOW | RTLD_LOCAL);
            if (library_ != nullptr) {
                return;
            }
        }
        throw std::runtime_error(what + " was not found (" + *names.begin() + ")");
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

#define CUDA_FUNCTION(name, ...) Status (*const name)(__VA_ARGS__) = find<Status(__VA_ARGS__)>(#name)

struct Driver : Library {
    Driver() : Library("the NVIDIA driver", {"libcuda.so.1"}) {}

    CUDA_FUNCTION(cuInit, unsigned);
    CUDA_FUNCTION(cuGetErrorString, Status, const char**);
    CUDA_FUNCTION(cuDeviceGet, int*, int);
    CUDA_FUNCTION(cuDeviceGetName, char*, int, int);
    CUDA_FUNCTION(cuDeviceGetAttribute, int*, int, int);
    CUDA_FUNCTION(cuDevicePrimaryCtxRetain, Handle*, int);
    CUDA_FUNCTION(cuCtxSetCurrent, Handle);
    CUDA_FUNCTION(cuStreamSynchronize, Handle);
    CUDA_FUNCTION(cuMemAlloc_v2, Address*, size_t);
    CUDA_FUNCTION(cuMemFree_v2, Address);
    CUDA_FUNCTION(cuMemcpyHtoD_v2, Address, const void*, size_t);
    CUDA_FUNCTION(cuMemcpyDtoH_v2, void*, Address, size_t);
    CUDA_FUNCTION(cuModuleLoadData, Handle*, const void*);
    CUDA_FUNCTION(cuModuleUnload, Handle);
    CUDA_FUNCTION(cuModuleGetFunction, Handle*, Handle, const char*);
    CUDA_FUNCTION(cuLaunchKernel, Handle, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, Handle,
                  void**, void**);
};

struct Compiler : Library {
    Compiler()
        : Library("NVRTC, CUDA's run-time compiler,",
                  {"libnvrtc.so", "libnvrtc.so.13", "libnvrtc.so.12", "/usr/local/cuda/lib64/libnvrtc.so"}) {}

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
