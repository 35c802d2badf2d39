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
using broadhead::Queue;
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

void throwInJava(JNIEnv* env, const std::string& message) {
    if (jclass type = env->FindClass("io/broadhead/expr/DeviceException")) {
        env->ThrowNew(type, ascii(message).c_str());
    }
}

// An exception that left a native method would end the process. Metal's are not std::exceptions.
template <typename Body>
auto guarded(JNIEnv* env, Body body) -> decltype(body()) {
    try {
        return body();
    } catch (const std::exception& failure) {
        throwInJava(env, failure.what());
    } catch (...) {
        throwInJava(env, "the GPU's driver raised an exception");
    }
    return decltype(body())();
}

std::vector<jlong> longs(JNIEnv* env, jlongArray array) {
    std::vector<jlong> words(env->GetArrayLength(array));
    env->GetLongArrayRegion(array, 0, static_cast<jsize>(words.size()), words.data());
    return words;
}

// Each is its kernel, first group, groups and threads per group, then the buffer, offset and length of its arguments.
std::vector<Dispatch> dispatches(const std::vector<jlong>& words) {
    std::vector<Dispatch> decoded;
    for (size_t at = 0; at < words.size();) {
        const auto next = [&] { return words.at(at++); };
        decoded.push_back({resource<Kernel>(next()),
                           static_cast<uint32_t>(next()),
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

// Null, with an exception pending, if the JVM could not make it.
jobject record(JNIEnv* env, const broadhead::Facts& facts) {
    jclass type = env->FindClass("io/broadhead/gpu/runtime/DeviceFacts");
    jmethodID constructor =
        type == nullptr ? nullptr : env->GetMethodID(type, "<init>", "(Ljava/lang/String;Ljava/lang/String;ZJJIJ)V");
    jstring name = constructor == nullptr ? nullptr : env->NewStringUTF(ascii(facts.name).c_str());
    jstring compiler = name == nullptr ? nullptr : env->NewStringUTF(ascii(facts.compiler).c_str());
    return compiler == nullptr ? nullptr
                               : env->NewObject(type, constructor, name, compiler, facts.unified, facts.memoryBytes,
                                                facts.largestBufferBytes, facts.processors, facts.threadsPerBatch);
}

void* pointer(jlong address) { return reinterpret_cast<void*>(address); }

}  // namespace

#define NATIVE(type, name) extern "C" JNIEXPORT type JNICALL Java_io_broadhead_gpu_runtime_Jni_##name

NATIVE(jlong, open)(JNIEnv* env, jclass, jbyteArray api, jbyteArray pose) {
    return guarded(env, [&] { return handle(broadhead::openDevice(text(env, api), text(env, pose))); });
}

NATIVE(jobject, describe)(JNIEnv* env, jclass, jlong device) {
    return guarded(env, [&] { return record(env, resource<Device>(device)->describe()); });
}

NATIVE(jlong, allocate)(JNIEnv* env, jclass, jlong device, jlong bytes) {
    return guarded(env, [&] { return handle(resource<Device>(device)->allocate(bytes)); });
}

NATIVE(jlong, wrap)(JNIEnv* env, jclass, jlong device, jlong address, jlong bytes) {
    return guarded(env, [&] { return handle(resource<Device>(device)->wrap(pointer(address), bytes)); });
}

NATIVE(jlong, lend)(JNIEnv* env, jclass, jlong buffer, jlong bytes) {
    return guarded(env, [&] { return static_cast<jlong>(resource<Buffer>(buffer)->lend(bytes)); });
}

NATIVE(jlong, compile)(JNIEnv* env, jclass, jlong device, jbyteArray source, jbyteArray image) {
    return guarded(env, [&] { return handle(resource<Device>(device)->compile(text(env, source), text(env, image))); });
}

NATIVE(jlong, load)(JNIEnv* env, jclass, jlong device, jbyteArray source, jbyteArray image) {
    return guarded(env, [&] { return handle(resource<Device>(device)->load(text(env, source), text(env, image))); });
}

NATIVE(jlong, kernel)(JNIEnv* env, jclass, jlong program, jbyteArray name) {
    return guarded(env, [&] { return handle(resource<Program>(program)->kernel(text(env, name))); });
}

NATIVE(jlong, queue)(JNIEnv* env, jclass, jlong device) {
    return guarded(env, [&] { return handle(resource<Device>(device)->queue()); });
}

NATIVE(void, write)(JNIEnv* env, jclass, jlong queue, jlong buffer, jlong offset, jlong address, jlong bytes) {
    guarded(env, [&] { resource<Queue>(queue)->write(*resource<Buffer>(buffer), offset, pointer(address), bytes); });
}

NATIVE(void, read)(JNIEnv* env, jclass, jlong queue, jlong buffer, jlong offset, jlong address, jlong bytes) {
    guarded(env, [&] { resource<Queue>(queue)->read(*resource<Buffer>(buffer), offset, pointer(address), bytes); });
}

NATIVE(void, submit)(JNIEnv* env, jclass, jlong queue, jlongArray encoded, jlongArray used) {
    guarded(env, [&] { resource<Queue>(queue)->submit(dispatches(longs(env, encoded)), buffers(longs(env, used))); });
}

NATIVE(void, finish)(JNIEnv* env, jclass, jlong queue) {
    guarded(env, [&] { resource<Queue>(queue)->finish(); });
}

NATIVE(void, release)(JNIEnv*, jclass, jlong owned) { delete resource<Resource>(owned); }
