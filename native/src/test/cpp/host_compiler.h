// Compiles GPU source with the host's C++ compiler.
#pragma once

#include <cstdint>
#include <string>

namespace emulator {

enum class Language : uint8_t { kMetal, kCuda };

// The file of the emulator itself.
std::string ownLibrary();

// A hash of all that shapes a library, but for its source.
const std::string& toolchain();

// Returns the file of a shared library that has `emulator_host`, and an Entry `emulator_entry_<name>` for each kernel.
// Libraries are kept in the folder `cache` beside the emulator, which processes may share.
std::string compileToLibrary(const std::string& source, Language language);

}  // namespace emulator
