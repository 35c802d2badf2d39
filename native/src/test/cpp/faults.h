// Failures that a test asks for, through the JVM's system property `broadhead.emulator.fail`.
#pragma once

#include <string>

namespace emulator {

// Counts a call of "allocate", "compile", "run" or "read", and says whether it is to fail.
//
// With the property at "run:3", the third run from now fails. Each one counts the property down, and the one that
// fails clears it. With "run:3+", all later ones fail too. The caller is one of the JVM's threads.
bool isToFail(const std::string& call);

}  // namespace emulator
