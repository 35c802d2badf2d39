#include "faults.h"

#include <jni.h>

#include <mutex>

namespace emulator {
namespace {

JavaVM* jvm = nullptr;

class FaultProperty {
public:
    FaultProperty() {
        jvm->GetEnv(reinterpret_cast<void**>(&env_), JNI_VERSION_1_8);
        env_->PushLocalFrame(kReferences);
        system_ = env_->FindClass("java/lang/System");
        name_ = env_->NewStringUTF("broadhead.emulator.fail");
    }

    FaultProperty(const FaultProperty&) = delete;
    FaultProperty& operator=(const FaultProperty&) = delete;

    ~FaultProperty() { env_->PopLocalFrame(nullptr); }

    std::string get() {
        auto* value = static_cast<jstring>(env_->CallStaticObjectMethod(system_, method("getProperty", 1), name_));
        std::string text(value == nullptr ? 0 : env_->GetStringUTFLength(value), '\0');
        if (!text.empty()) {
            env_->GetStringUTFRegion(value, 0, env_->GetStringLength(value), text.data());
        }
        return text;
    }

    void set(const std::string& value) {
        env_->CallStaticObjectMethod(system_, method("setProperty", 2), name_, env_->NewStringUTF(value.c_str()));
    }

    void clear() { env_->CallStaticObjectMethod(system_, method("clearProperty", 1), name_); }

private:
    static constexpr jint kReferences = 8;

    jmethodID method(const char* name, int strings) {
        const std::string type = "Ljava/lang/String;";
        return env_->GetStaticMethodID(system_, name, ("(" + (strings == 1 ? type : type + type) + ")" + type).c_str());
    }

    JNIEnv* env_ = nullptr;
    jclass system_;
    jstring name_;
};

}  // namespace

bool isToFail(const std::string& call) {
    static std::mutex counting;
    const std::lock_guard<std::mutex> lock(counting);
    FaultProperty property;
    const std::string fault = property.get();
    if (fault.rfind(call + ":", 0) != 0) {
        return false;
    }
    const long calls = std::stol(fault.substr(call.size() + 1));
    const bool lasts = fault.back() == '+';
    if (calls > 1) {
        property.set(call + ":" + std::to_string(calls - 1) + (lasts ? "+" : ""));
    } else if (!lasts) {
        property.clear();
    }
    return calls <= 1;
}

}  // namespace emulator

extern "C" JNIEXPORT jint JNICALL JNI_OnLoad(JavaVM* vm, void* /*reserved*/) {
    emulator::jvm = vm;
    return JNI_VERSION_1_8;
}
