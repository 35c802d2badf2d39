// The native methods of io.broadhead.gpu.runtime.Jni. A handle is the address of a Resource.
#include <jni.h>

#include <algorithm>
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

std::vector<jlong> longs(JNIEnv* env, jlongArray array) {
    std::vector<jlong> words(env->GetArrayLength(array));
    env->GetLongArrayRegion(array, 0, static_cast<jsize>(words.size()), words.data());
    return words;
}

// Each is its kernel, groups and threads per group, then the buffer, offset and length of its arguments.
std::vector<Dispatch> dispatches(const std::vector<jlong>& words) {
    std::vector<Dispatch> decoded;
    for (size_t at = 0; at < words.size();) {
        const auto next = [&] { return words.at(at++); };
        decoded.push_back({resource<Kernel>(next()),
                           static_cast<uint32_t>(next()),
                           static_cast<uint32_t>(next()),
                           {resource<Buffer>(next()), static_cast<size_t>(next()), static_cast<size_t>(next())}});
    }
    return decoded;
}

std::vector<Buffer*> buffers(const std::vector<jlong>& handles) {
    std::vector<Buffer*> decoded(handles.size());
    std::transform(handles.begin(), handles.end(), decoded.begin(), resource<Buffer>);
    return decoded;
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

NATIVE(jlong, address)(JNIEnv*, jclass, jlong buffer) {
    return static_cast<jlong>(resource<Buffer>(buffer)->address());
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

NATIVE(void, run)(JNIEnv* env, jclass, jlong device, jlongArray encoded, jlongArray used) {
    guarded(env, [&] { resource<Device>(device)->run(dispatches(longs(env, encoded)), buffers(longs(env, used))); });
}

NATIVE(void, release)(JNIEnv*, jclass, jlong owned) { delete resource<Resource>(owned); }
