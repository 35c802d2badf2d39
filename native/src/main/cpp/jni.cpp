// The native methods of io.broadhead.gpu.runtime.Jni. A handle is the address of a Resource.
#include <jni.h>

#include <exception>

#include "device.h"

namespace {

using broadhead::Buffer;
using broadhead::Device;
using broadhead::Dispatch;
using broadhead::Kernel;
using broadhead::Program;
using broadhead::Resource;

template <typename T>
T* resource(jlong handle) {
    return static_cast<T*>(reinterpret_cast<Resource*>(handle));
}

jlong handle(std::unique_ptr<Resource> owned) { return reinterpret_cast<jlong>(owned.release()); }

std::string text(JNIEnv* env, jbyteArray utf8) {
    const jsize length = env->GetArrayLength(utf8);
    std::string result(length, '\0');
    env->GetByteArrayRegion(utf8, 0, length, reinterpret_cast<jbyte*>(result.data()));
    return result;
}

// JNI takes only modified UTF-8, which a driver's messages need not be.
std::string ascii(std::string message) {
    for (char& letter : message) {
        if (letter == '\0' || static_cast<unsigned char>(letter) > 0x7F) {
            letter = '?';
        }
    }
    return message;
}

template <typename Body>
auto guarded(JNIEnv* env, Body body) -> decltype(body()) {
    try {
        return body();
    } catch (const std::exception& failure) {
        if (jclass type = env->FindClass("io/broadhead/expr/DeviceException")) {
            env->ThrowNew(type, ascii(failure.what()).c_str());
        }
        return decltype(body())();
    }
}

// Each dispatch is its kernel, groups, threads per group and count of bindings, then a buffer and an offset for each.
std::vector<Dispatch> decode(JNIEnv* env, jlongArray encoded) {
    const jsize length = env->GetArrayLength(encoded);
    std::vector<jlong> words(length);
    env->GetLongArrayRegion(encoded, 0, length, words.data());
    std::vector<Dispatch> dispatches;
    for (size_t at = 0; at < words.size();) {
        Dispatch& dispatch = dispatches.emplace_back();
        dispatch.kernel = resource<Kernel>(words.at(at++));
        dispatch.groups = static_cast<uint32_t>(words.at(at++));
        dispatch.threadsPerGroup = static_cast<uint32_t>(words.at(at++));
        for (jlong left = words.at(at++); left > 0; left--, at += 2) {
            dispatch.bindings.push_back({resource<Buffer>(words.at(at)), static_cast<size_t>(words.at(at + 1))});
        }
    }
    return dispatches;
}

}  // namespace

#define NATIVE(type, name) extern "C" JNIEXPORT type JNICALL Java_io_broadhead_gpu_runtime_Jni_##name

NATIVE(jlong, open)(JNIEnv* env, jclass, jbyteArray api, jbyteArray folder) {
    return guarded(env, [&] { return handle(broadhead::openDevice(text(env, api), text(env, folder))); });
}

NATIVE(jstring, describe)(JNIEnv* env, jclass, jlong device) {
    return guarded(env, [&] { return env->NewStringUTF(ascii(resource<Device>(device)->describe()).c_str()); });
}

NATIVE(jlong, allocate)(JNIEnv* env, jclass, jlong device, jlong bytes) {
    return guarded(env, [&] { return handle(resource<Device>(device)->allocate(bytes)); });
}

NATIVE(jlong, wrap)(JNIEnv* env, jclass, jlong device, jlong address, jlong bytes) {
    return guarded(env,
                   [&] { return handle(resource<Device>(device)->wrap(reinterpret_cast<void*>(address), bytes)); });
}

NATIVE(void, read)(JNIEnv* env, jclass, jlong buffer, jlong offset, jlong address, jlong bytes) {
    guarded(env, [&] { resource<Buffer>(buffer)->read(offset, reinterpret_cast<void*>(address), bytes); });
}

NATIVE(void, write)(JNIEnv* env, jclass, jlong buffer, jlong offset, jlong address, jlong bytes) {
    guarded(env, [&] { resource<Buffer>(buffer)->write(offset, reinterpret_cast<void*>(address), bytes); });
}

NATIVE(jlong, compile)(JNIEnv* env, jclass, jlong device, jbyteArray source) {
    return guarded(env, [&] { return handle(resource<Device>(device)->compile(text(env, source))); });
}

NATIVE(jlong, kernel)(JNIEnv* env, jclass, jlong program, jbyteArray name) {
    return guarded(env, [&] { return handle(resource<Program>(program)->kernel(text(env, name))); });
}

NATIVE(void, run)(JNIEnv* env, jclass, jlong device, jlongArray dispatches) {
    guarded(env, [&] { resource<Device>(device)->run(decode(env, dispatches)); });
}

NATIVE(void, release)(JNIEnv*, jclass, jlong owned) { delete resource<Resource>(owned); }
