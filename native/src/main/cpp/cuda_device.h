// CUDA, through the driver's API.
#pragma once

#include "cuda_api.h"
#include "device.h"

namespace broadhead {

inline cuda::Files nvrtcFiles() {
    return {"libnvrtc.so", "libnvrtc.so.13", "libnvrtc.so.12", "/usr/local/cuda/lib64/libnvrtc.so"};
}

// Opens the driver's first GPU.
std::unique_ptr<Device> openCuda(const cuda::Files& driver, const cuda::Files& compiler);

}  // namespace broadhead
