cmake_minimum_required(VERSION 3.20)
project(broadhead LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

set(JDK "$ENV{JAVA_HOME}" CACHE PATH "The JDK whose jni.h is used")
set(METAL_CPP_DIR "$ENV{METAL_CPP_DIR}" CACHE PATH "An unpacked metal-cpp. It is fetched from Apple when this is empty")
string(TOLOWER "${CMAKE_SYSTEM_NAME}" jni_platform)

# Each library holds the same JNI entry points and one definition of openDevice.
function(add_runtime name)
  add_library(${name} SHARED src/main/cpp/jni.cpp ${ARGN})
  target_include_directories(${name} PRIVATE src/main/cpp)
  target_include_directories(${name} SYSTEM PRIVATE "${JDK}/include" "${JDK}/include/${jni_platform}")
  target_compile_options(${name} PRIVATE -O1 -Wall -Wextra)
  target_link_libraries(${name} PRIVATE ${CMAKE_DL_LIBS})
endfunction()

function(add_emulator name folder kernel_flags)
  file(GLOB sources CONFIGURE_DEPENDS src/test/cpp/*.cpp)
  add_runtime(${name} src/main/cpp/cuda_device.cpp ${sources})
  # To build quickly it is one unoptimized unit, but for the scheduler of threads, where its time goes.
  set_source_files_properties(src/test/cpp/threadgroup.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -O2)
  set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0
    EXCLUDE_FROM_ALL ON OUTPUT_NAME broadhead LIBRARY_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/../${folder}")
  target_compile_definitions(${name} PRIVATE
    EMULATOR_COMPILER="${CMAKE_CXX_COMPILER}"
    EMULATOR_HEADERS="${CMAKE_SOURCE_DIR}/src/test/cpp/include"
    EMULATOR_KERNEL_FLAGS="${kernel_flags}")
  # A fortified longjmp refuses to change stacks.
  target_compile_options(${name} PRIVATE -O0 -U_FORTIFY_SOURCE -pthread)
  target_link_options(${name} PRIVATE -pthread)
endfunction()

if(APPLE)
  if(NOT METAL_CPP_DIR)
    include(FetchContent)
    FetchContent_Declare(metal_cpp URL https://developer.apple.com/metal/cpp/files/metal-cpp_26.zip TIMEOUT 60)
    FetchContent_MakeAvailable(metal_cpp)
    file(GLOB_RECURSE metal_header "${metal_cpp_SOURCE_DIR}/Metal.hpp")
    list(FILTER metal_header INCLUDE REGEX "/Metal/Metal.hpp$")
    string(REGEX REPLACE "/Metal/Metal.hpp$" "" METAL_CPP_DIR "${metal_header}")
  endif()
  add_runtime(broadhead src/main/cpp/metal_device.cpp)
  target_include_directories(broadhead SYSTEM PRIVATE "${METAL_CPP_DIR}")
  target_link_libraries(broadhead PRIVATE "-framework Metal" "-framework Foundation" "-framework CoreGraphics")
else()
  add_runtime(broadhead src/main/cpp/cuda_device.cpp src/main/cpp/linux.cpp)

  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all -g1)
  list(JOIN sanitizers " " sanitizer_flags)
  add_emulator(emulator emulator "-nostdlib")
  add_emulator(sanitized_emulator sanitized-emulator "${sanitizer_flags}")
  target_compile_options(sanitized_emulator PRIVATE ${sanitizers})
  target_link_options(sanitized_emulator PRIVATE ${sanitizers})
endif()
