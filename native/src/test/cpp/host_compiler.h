// Compiles Metal source with the host's C++ compiler.
#pragma once

#include <filesystem>
#include <string>

namespace emulator {

// Returns a shared library that has `emulator_host`, and an Entry `emulator_entry_<name>` for each kernel.
// Libraries are kept in `cache` by the hash of what went into them, and processes may share it.
std::filesystem::path compileToLibrary(const std::string& source, const std::filesystem::path& cache);

}  // namespace emulator
