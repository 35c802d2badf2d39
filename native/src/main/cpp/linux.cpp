// The device of the library that is built for Linux.
#include "cuda_device.h"

namespace broadhead {

std::unique_ptr<Device> openDevice(const std::string& api, const std::string& /*pose*/) {
    if (api != "CUDA") {
        throw std::runtime_error("Metal needs macOS");
    }
    return openCuda({"libcuda.so.1"}, nvrtcFiles());
}

}  // namespace broadhead
