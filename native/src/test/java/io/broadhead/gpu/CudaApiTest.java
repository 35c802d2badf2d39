package io.broadhead.gpu;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// `cuda_api.h` declares what it needs of CUDA by hand, so NVIDIA's own headers must agree with it.
class CudaApiTest {
    private static final Path HEADER = Path.of("src/main/cpp/cuda_api.h");

    private static final String CONSTANTS = """
            #include <cuda.h>
            #include <type_traits>
            #include "cuda_api.h"
            #if __has_include(<nvrtc.h>)
            #include <nvrtc.h>
            #endif
            using namespace broadhead::cuda;

            static_assert(kOutOfMemory == CUDA_ERROR_OUT_OF_MEMORY);
            static_assert(kMultiprocessorCount == CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT);
            static_assert(kComputeCapabilityMajor == CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR);
            static_assert(kComputeCapabilityMinor == CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR);
            static_assert(kStreamNonBlocking == CU_STREAM_NON_BLOCKING);
            static_assert(kEventDisableTiming == CU_EVENT_DISABLE_TIMING);

            // A type as cuda_api.h spells it: an enum is an int, and a pointer to a struct is a Handle.
            template <class T> struct Plain {
                using Type = std::conditional_t<std::is_enum_v<T>, int, std::conditional_t<std::is_class_v<T>, void, T>>;
            };
            template <class T> struct Plain<T*> { using Type = typename Plain<T>::Type*; };
            template <class R, class... A> struct Plain<R(A...)> {
                using Type = typename Plain<R>::Type(typename Plain<A>::Type...);
            };
            """;

    /// A name that is a macro stands for a newer symbol.
    private static final String FUNCTION = """
            #if __has_include(<%3$s.h>)
            #ifdef %1$s
            #error "%1$s is outdated"
            #endif
            static_assert(std::is_same_v<Plain<decltype(%1$s)>::Type* const, decltype(%2$s::%1$s)>, "%1$s differs");
            #endif
            """;

    @TempDir
    Path folder;

    private Command compare(String header) throws Exception {
        Files.writeString(folder.resolve("cuda_api.h"), header);
        String functions = Pattern.compile("(?m)^ +CUDA_FUNCTION\\((\\w+)")
                .matcher(header)
                .results()
                .map(match -> match.group(1))
                .map(name -> name.startsWith("nvrtc")
                        ? FUNCTION.formatted(name, "Compiler", "nvrtc")
                        : FUNCTION.formatted(name, "Driver", "cuda"))
                .collect(Collectors.joining());
        Path source = Files.writeString(folder.resolve("compare.cpp"), CONSTANTS + functions);
        return Command.runIfInstalled("nvcc", "-std=c++17", "-c", "-o", source + ".o", source.toString());
    }

    @Test
    void signaturesAndConstantsAreNvidias() throws Exception {
        compare(Files.readString(HEADER)).assertSucceeded();
    }

    @Test
    void aWrongDeclarationIsFound() throws Exception {
        String wrong = Files.readString(HEADER)
                .replace("cuMemAlloc_v2, Address*, size_t", "cuMemAlloc_v2, Address*, unsigned")
                .replace("cuMemFree_v2", "cuMemFree");
        assertThat(compare(wrong).output()).contains("cuMemAlloc_v2 differs", "cuMemFree is outdated");
    }
}
