#include "host_compiler.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <cctype>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <vector>

namespace emulator {
namespace {

namespace fs = std::filesystem;

constexpr const char* kCompileFlags =
    "-std=c++17 -O0 -pipe -shared -fPIC -nostdinc -fno-exceptions -fno-rtti -fno-stack-protector -fsigned-char "
    "-ffp-contract=off -fno-strict-aliasing -Wno-attributes -Werror=return-type " EMULATOR_KERNEL_FLAGS;

std::string readFile(const fs::path& file) {
    std::ostringstream text;
    text << std::ifstream(file).rdbuf();
    return text.str();
}

std::vector<std::string> split(const std::string& text, char separator) {
    std::vector<std::string> parts;
    std::istringstream stream(text);
    for (std::string part; std::getline(stream, part, separator);) {
        parts.push_back(part);
    }
    return parts;
}

std::string between(const std::string& text, size_t from, const std::string& open, const std::string& close) {
    const size_t start = text.find(open, from);
    const size_t end = start == std::string::npos ? start : text.find(close, start + open.size());
    if (end == std::string::npos) {
        throw std::runtime_error("expected " + open + "..." + close + " in: " + text.substr(from, 200));
    }
    return text.substr(start + open.size(), end - start - open.size());
}

void runCompiler(const std::string& flags, const fs::path& headers, const fs::path& input, const fs::path& output) {
    std::vector<std::string> words = split(flags, ' ');
    words.insert(words.begin(), EMULATOR_COMPILER);
    words.insert(words.end(), {"-I", headers, "-x", "c++", input, "-o", output});
    std::vector<char*> arguments(words.size() + 1);
    for (size_t i = 0; i < words.size(); i++) {
        arguments[i] = words[i].data();
    }
    const fs::path log = input.parent_path() / "log";
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, log.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0644);
    // The compiler does not inherit the sanitizer that may be preloaded into this process.
    std::vector<char*> environment;
    for (char** variable = environ; *variable != nullptr; variable++) {
        if (std::string_view(*variable).rfind("LD_PRELOAD=", 0) != 0) {
            environment.push_back(*variable);
        }
    }
    environment.push_back(nullptr);
    pid_t process = 0;
    const int error = posix_spawn(&process, arguments[0], &actions, nullptr, arguments.data(), environment.data());
    posix_spawn_file_actions_destroy(&actions);
    int status = -1;
    while (error == 0 && waitpid(process, &status, 0) < 0 && errno == EINTR) {
    }
    if (status != 0) {
        throw std::runtime_error("the emulator did not compile " + input.string() + ":\n" + readFile(log));
    }
}

// `threadgroup T name[N];` becomes a reference to memory that the group's threads share. On a pointer, the word is
// left for <metal_stdlib> to erase.
std::string shareThreadgroupVariables(std::string text) {
    const std::string keyword = "threadgroup ";
    unsigned declarations = 0;
    for (size_t at = text.find(keyword); at != std::string::npos; at = text.find(keyword, at + 1)) {
        const size_t afterName = text.find_first_of(";[*&", at);
        const bool endsLongerName = at > 0 && (std::isalnum(text[at - 1]) != 0 || text[at - 1] == '_');
        if (endsLongerName || afterName == std::string::npos || text[afterName] == '*' || text[afterName] == '&') {
            continue;
        }
        const size_t end = text.find(';', afterName);
        const std::string declaration = text.substr(at + keyword.size(), end - at - keyword.size());
        const std::string typeAndName = declaration.substr(0, declaration.find('['));
        const std::string name = typeAndName.substr(typeAndName.rfind(' ') + 1);
        std::ostringstream shared;
        shared << "struct Shared_" << name << " { " << declaration << "; }; auto& " << name << " = static_cast<Shared_"
               << name << "*>(emulator_host->shared(" << declarations++ << ", sizeof(Shared_" << name << ")))->"
               << name;
        text.replace(at, end - at, shared.str());
    }
    return text;
}

std::string entry(const std::string& name, const std::string& type, const std::string& arguments) {
    return "extern \"C\" const emulator::Entry emulator_entry_" + name + "{sizeof(" + type +
           "), [](const void* in, unsigned firstGroup, emulator::Position position) { " + name + "(" + arguments +
           "); }};\n";
}

// It passes each parameter what its attribute asks for.
std::string metalEntry(const std::string& text, size_t at) {
    const std::string type = between(text, at, "(device const ", "&");
    std::string arguments;
    for (const std::string& parameter : split(between(text, at, "(", "{"), ',')) {
        const std::string attribute = between(parameter, 0, "[[", "]]");
        arguments += arguments.empty() ? "" : ", ";
        arguments += attribute == "buffer(0)"   ? "*static_cast<const " + type + "*>(in)"
                     : attribute == "buffer(1)" ? "firstGroup"
                                                : "position." + attribute;
    }
    return entry(between(text, at, " void ", "("), type, arguments);
}

std::string cudaEntry(const std::string& text, size_t at) {
    const std::string type = between(text, at, "(const ", "*");
    return entry(between(text, at, " void ", "("), type, "static_cast<const " + type + "*>(in), firstGroup");
}

// The source as C++, with an Entry for each kernel.
std::string translate(const std::string& expanded, Language language) {
    const bool metal = language == Language::kMetal;
    const std::string keyword = metal ? "kernel void " : "__global__ void ";
    std::string text = metal ? "#include <metal_stdlib>\n" : "#include <cuda_builtins>\n";
    text += shareThreadgroupVariables(expanded);
    for (size_t at = expanded.find(keyword); at != std::string::npos; at = expanded.find(keyword, at + 1)) {
        text += metal ? metalEntry(expanded, at) : cudaEntry(expanded, at);
    }
    return text;
}

std::string hash(const std::string& text) { return std::to_string(std::hash<std::string>()(text)); }

}  // namespace

std::string ownLibrary() {
    Dl_info found{};
    dladdr(kCompileFlags, &found);
    return found.dli_fname;
}

const std::string& toolchain() {
    const fs::path headers = EMULATOR_HEADERS;
    static const std::string name = hash(std::string(EMULATOR_COMPILER) + kCompileFlags + readFile(__FILE__) +
                                         readFile(headers / "emulator_abi.h") + readFile(headers / "metal_stdlib") +
                                         readFile(headers / "cuda_builtins"));
    return name;
}

std::string compileToLibrary(const std::string& source, Language language) {
    const fs::path cache = fs::path(ownLibrary()).parent_path() / "cache";
    const std::string key = hash(toolchain() + source);
    const fs::path library = cache / (key + ".so");
    if (fs::exists(library)) {
        return library;
    }
    static std::atomic<unsigned> compiles;
    const fs::path work = cache / (key + "-" + std::to_string(getpid()) + "-" + std::to_string(compiles++));
    fs::create_directories(work);

    // Against an empty <metal_stdlib>, the prelude's macros expand and the language's keywords and attributes stay.
    std::ofstream(work / "metal_stdlib") << "\n";
    std::ofstream(work / "source") << source;
    runCompiler("-E -P -nostdinc -D__shared__=threadgroup", work, work / "source", work / "expanded");
    std::ofstream(work / "host.cpp") << translate(readFile(work / "expanded"), language);
    runCompiler(kCompileFlags, EMULATOR_HEADERS, work / "host.cpp", work / "host.so");
    fs::rename(work / "host.so", library);
    fs::remove_all(work);
    return library;
}

}  // namespace emulator
