// Loads compiled kernels, and runs their threadgroups.
#pragma once

#include <memory>
#include <string>

#include "host_compiler.h"
#include "threadgroup.h"

namespace emulator {

// A library that compileToLibrary made.
class Module {
public:
    explicit Module(const std::string& file);

    // Null if it has no such kernel.
    [[nodiscard]] const Entry* find(const std::string& name) const;

private:
    std::unique_ptr<void, int (*)(void*)> library_;
};

// Runs the threadgroups in a shuffled order, on the calling thread and one other. Callers take turns.
void runGrid(const Launch& launch, Language language);

}  // namespace emulator
